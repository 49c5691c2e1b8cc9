#include "specs/gpu_limits.h"

#include <algorithm>
#include <array>

namespace peakbench::specs {
namespace {

// Results per SM per cycle, an FMA being one; 0 where there is no such unit or no figure. Vector
// rates are from NVIDIA's table of instruction throughput. Tensor rates are dense, and are each
// product's claim over its SMs and its clock.
struct Architecture {
  int capability;
  double fp64, fp32, fp16, bf16;
  double mma_fp64, mma_tf32, mma_fp16, mma_fp8, mma_int8;
};

// clang-format off
constexpr auto architectures = std::to_array<Architecture>({
    { 75,  2,  64, 128,   0,     0,    0,  512,    0, 1024},
    { 80, 32,  64, 256, 128,    64,  512, 1024,    0, 2048},
    { 86,  2, 128, 128, 128,     0,  256,  512,    0, 1024},
    { 89,  2, 128, 128, 128,     0,  256,  512, 1024, 1024},
    { 90, 64, 128, 256, 256,   128, 1024, 2048, 4096, 4096},
    {100, 64, 128, 128, 128,     0, 2048, 4096, 8192, 8192},
    {103,  2, 128, 128, 128,     0,    0,    0,    0,    0},
    {120,  2, 128, 128, 128,     0,  256,  512, 1024, 1024},
});
// clang-format on

// Four schedulers each issue one instruction a cycle, for a warp of 32.
constexpr double issue_slots = 128;

double tensor_rate(const Architecture& chip, Type type) {
  switch (type) {
    case Type::fp64:
      return chip.mma_fp64;
    case Type::tf32:
      return chip.mma_tf32;
    case Type::fp8:
      return chip.mma_fp8;
    case Type::int8:
      return chip.mma_int8;
    default:
      return chip.mma_fp16;
  }
}

double arithmetic_rate(const Architecture& chip, const Work& work) {
  switch (work.type) {
    case Type::fp64:
      return chip.fp64;
    case Type::fp32:
      return chip.fp32;
    case Type::fp16:
      return chip.fp16;
    case Type::bf16:
      return chip.bf16;
    default:
      return work.op == Op::add ? issue_slots : 64;
  }
}

double rate(const Architecture& chip, const Work& work) {
  switch (work.op) {
    case Op::add:
    case Op::mul:
    case Op::fma:
    case Op::fma_abs_neg:
      return arithmetic_rate(chip, work);
    case Op::dot:
      return 4 * 64;  // four products on each lane of the integer multiplier
    case Op::exp2:
      return chip.capability == 103 ? 32 : 16;
    case Op::rcp:
    case Op::rsqrt:
    case Op::sin:
      return 16;
    case Op::tex:
      return 4;
    case Op::mma:
      return tensor_rate(chip, work.type);
    case Op::mma_sparse:
      return 2 * tensor_rate(chip, work.type);
    default:
      return 0;
  }
}

bool is_tensor(Op op) { return op == Op::mma || op == Op::mma_sparse; }

// These have fewer units than their architecture, by amounts that depend on the type and on the
// accumulator.
bool is_cut_down(std::string_view name, const Work& work) {
  if (name == "NVIDIA H20" || name.starts_with("NVIDIA H20-") || name.starts_with("NVIDIA H800")) {
    return work.type == Type::fp64 || (is_tensor(work.op) && !name.starts_with("NVIDIA H800"));
  }
  if (!is_tensor(work.op)) return false;
  const bool geforce = name.contains("GeForce");
  return name == "NVIDIA L40" || (geforce && work.type != Type::int8);
}

}  // namespace

std::optional<double> gpu_limit(int capability, std::string_view name,
                                const std::vector<Work>& mix) {
  const auto* chip = std::ranges::find(architectures, capability, &Architecture::capability);
  if (chip == architectures.end()) return std::nullopt;
  double cycles = 0;
  double instructions = 0;
  for (const Work& work : mix) {
    if (rate(*chip, work) == 0 || is_cut_down(name, work)) return std::nullopt;
    // A type's floating-point add, multiply and FMA share its lanes.
    double elements = 0;
    for (const Work& other : mix) {
      if (other.type == work.type && rate(*chip, other) == rate(*chip, work))
        elements += other.elements();
    }
    cycles = std::max(cycles, elements / rate(*chip, work));
    if (!is_tensor(work.op) && work.op != Op::tex)
      instructions += work.elements() * std::min(bits(work.type), 32) / 32;
  }
  return rated_operations(mix) / std::max(cycles, instructions / issue_slots);
}

}  // namespace peakbench::specs
