// Counts each kernel's operations from its machine code, for every architecture that is built.
#include "tests/gpu/cuda/sass.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "gpu/cuda/loop_rows.h"

namespace peakbench::gpu {
namespace {

// The opcodes that do a kind of vector work, by their start, and the operations of each in a lane.
struct Meaning {
  Op op;
  Type type;
  std::vector<std::string_view> opcodes;
  int operations;
};

const std::vector<Meaning>& meanings() {
  using enum Type;
  static const std::vector<Meaning> table{
      {Op::fma, fp64, {"DFMA"}, 2},
      {Op::mul, fp64, {"DMUL"}, 1},
      {Op::add, fp64, {"DADD"}, 1},
      {Op::fma, fp32, {"FFMA"}, 2},
      {Op::fma_abs_neg, fp32, {"FFMA"}, 2},
      {Op::mul, fp32, {"FMUL"}, 1},
      {Op::add, fp32, {"FADD"}, 1},
      {Op::fma, fp16, {"HFMA2"}, 4},
      {Op::fma, bf16, {"HFMA2.BF16", "HFMA2.MMA.BF16"}, 4},
      {Op::fma, int32, {"IMAD"}, 2},
      {Op::add, int32, {"IADD", "IMAD.IADD", "VIADD"}, 1},
      {Op::dot, int8, {"IDP.4A"}, 8},
      {Op::div, fp64, {"MUFU.RCP64H"}, 1},
      {Op::div, fp32, {"MUFU.RCP"}, 1},
      {Op::sqrt, fp64, {"MUFU.RSQ64H"}, 1},
      {Op::sqrt, fp32, {"MUFU.RSQ"}, 1},
      {Op::rcp, fp32, {"MUFU.RCP"}, 1},
      {Op::rsqrt, fp32, {"MUFU.RSQ"}, 1},
      {Op::exp2, fp32, {"MUFU.EX2"}, 1},
      {Op::sin, fp32, {"MUFU.SIN"}, 1},
      {Op::to_fp32, int32, {"I2F"}, 1},
      {Op::to_fp32, fp16, {"HADD2.F32"}, 1},
      {Op::to_fp16, fp32, {"F2FP"}, 2},
  };
  return table;
}

bool has(std::string_view text, std::string_view part) { return text.contains(part); }

// The shape is part of the opcode: 16816, 884, 16x8x8, or for four warps 64x256x16.
double matrix_operations(const std::string& opcode, const Work& work, bool emulated) {
  if (!has(opcode, "MMA.") || opcode.starts_with("HFMA2") ||
      has(opcode, ".SP.") != (work.op == Op::mma_sparse))
    return 0;
  Type type = Type::fp16;
  for (const auto& [mark, marked] : {std::pair{"DMMA", Type::fp64},
                                     {"TF32", Type::tf32},
                                     {"BF16", Type::bf16},
                                     {"E4M3", Type::fp8},
                                     {"S8", Type::int8}}) {
    if (has(opcode, mark)) type = marked;
  }
  if (type != (emulated ? Type::fp16 : work.type)) return 0;
  const std::string shape = opcode.substr(opcode.find_first_of("0123456789"));
  int m = shape.starts_with("16") ? 16 : 8;
  int n = 8;
  int k = 0;
  if (has(shape, "x")) {
    m = std::stoi(shape);
    n = std::stoi(shape.substr(shape.find('x') + 1));
    k = std::stoi(shape.substr(shape.rfind('x') + 1));
  } else {
    k = std::stoi(shape.substr(m == 16 ? 3 : 2));
  }
  return 2.0 * std::min(m, 16) * n * k;
}

bool is_matrix(const Work& work) { return work.op == Op::mma || work.op == Op::mma_sparse; }

// What one warp does with one instruction.
double operations_of(const std::string& opcode, const Work& work, bool emulated) {
  if (is_matrix(work)) return matrix_operations(opcode, work, emulated);
  if (work.op == Op::tex) return opcode.starts_with("TEX") ? warp_size : 0;
  for (const Meaning& meaning : meanings()) {
    if (meaning.op != work.op || meaning.type != work.type) continue;
    const bool matches =
        std::ranges::any_of(meaning.opcodes, [&](auto start) { return opcode.starts_with(start); });
    return matches ? warp_size * meaning.operations : 0;
  }
  return 0;
}

bool spills(const Opcodes& loop) {
  return std::ranges::any_of(loop, [](const auto& opcode) {
    return opcode.first.starts_with("LDL") || opcode.first.starts_with("STL");
  });
}

bool holds_declared_work(const LoopRow& row, const Opcodes& loop) {
  const bool emulated = row.benchmark.emulated;
  const int warps = row.entry.threads / warp_size;
  int others = 0;
  for (const auto& [opcode, count] : loop) others += opcode == "NOP" ? 0 : count;
  bool composite = emulated;
  for (const Work& work : row.benchmark.work) {
    double operations = 0;
    for (const auto& [opcode, count] : loop) {
      const double each = operations_of(opcode, work, emulated);
      operations += each * count * warps;
      // A tensor instruction leaves many issue slots idle, and may use two of them.
      if (each > 0) others -= is_matrix(work) ? 3 * count : count;
    }
    // The loop's own counter may be one more integer add.
    const double counter = work.op == Op::add && work.type == Type::int32 ? row.entry.threads : 0;
    if (operations < work.operations || operations > work.operations + counter) return false;
    composite = composite || !runs_on_zeros(work.op);
  }
  constexpr int loop_overhead = 10;
  return !spills(loop) && (composite || others <= loop_overhead);
}

void check_arithmetic(const Sass& sass, const LoopRow& row) {
  std::vector<Opcodes> loops = sass.loops(row.entry);
  const auto loop = std::ranges::find_if(
      loops, [&](const Opcodes& one) { return holds_declared_work(row, one); });
  ASSERT_NE(loop, loops.end()) << row.benchmark.row.id << fmt::format(" has {}", loops);

  // The same check must fail once an instruction is gone.
  const Work& work = row.benchmark.work.front();
  for (auto& [opcode, count] : *loop) {
    if (operations_of(opcode, work, false) + operations_of(opcode, work, true) > 0) --count;
  }
  EXPECT_FALSE(holds_declared_work(row, *loop)) << row.benchmark.row.id;
}

int count_of(const Opcodes& loop, std::string_view start, std::string_view modifier = "") {
  int total = 0;
  for (const auto& [opcode, count] : loop)
    total += opcode.starts_with(start) && has(opcode, modifier) ? count : 0;
  return total;
}

struct Accesses {
  std::string_view load;  // the start of its opcode
  std::string_view width;
  int loads = 0;
  int stores = 0;
  int fmas = 0;
};

void check_accesses(const Sass& sass, const Entry& entry, const Accesses& wanted) {
  const std::vector<Opcodes> loops = sass.loops(entry);
  const auto holds = [&](const Opcodes& loop) {
    return count_of(loop, wanted.load, wanted.width) == wanted.loads &&
           count_of(loop, "STG", wanted.width) == wanted.stores &&
           count_of(loop, "FFMA") == wanted.fmas && !spills(loop);
  };
  EXPECT_TRUE(std::ranges::any_of(loops, holds))
      << entry.body->name() << fmt::format(" has {}", loops);
}

void check_memory(const Sass& sass) {
  for (const OnChipLoop& loop : on_chip_loops()) {
    check_accesses(sass, loop.entry, {loop.level == "shared" ? "LDS" : "LDG", ".64", loop.loads});
  }
  using enum Stream;
  for (const Stream stream : {read_l2, read, write, copy, triad}) {
    const int written = stores(stream) ? 1 : 0;
    for (const auto& [entry, tiles, fmas] : stream_loops(stream)) {
      check_accesses(sass, entry,
                     {"LDG", ".128", tiles * (arrays_of(stream) - written), tiles * written});
    }
  }
  for (const std::vector<StreamLoop>& loops : sweep_loops()) {
    const int fmas = loops.front().fmas;
    const int repeated_rounds = std::max(0, ((fmas - 1) / sweep_round_fmas) - 1);
    const int steps = fmas - (repeated_rounds * sweep_round_fmas);
    for (const StreamLoop& loop : loops) {
      const int tiles = loop.batch_tiles;
      check_accesses(sass, loop.entry, {"LDG", ".128", tiles, 0, 4 * tiles * steps});
    }
  }
}

class MachineCode : public testing::TestWithParam<int> {};

TEST_P(MachineCode, EveryLoopHoldsItsDeclaredInstructionsAndNoSpill) {
  if (!std::filesystem::exists(CUOBJDUMP)) GTEST_SKIP() << "needs cuobjdump";
  const Sass sass(GetParam());
  if (sass.empty()) GTEST_SKIP() << "this architecture is not built";
  int checked = 0;
  for (const LoopRow& row : loop_rows(GetParam(), "")) {
    if (!row.benchmark.runnable()) continue;
    check_arithmetic(sass, row);
    ++checked;
  }
  EXPECT_GE(checked, 30);
  check_memory(sass);
}

INSTANTIATE_TEST_SUITE_P(Sm, MachineCode, testing::Values(75, 80, 86, 89, 90, 100, 120),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace peakbench::gpu
