#include "gpu/cuda/loop_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/row_id.h"
#include "specs/gpu_limits.h"

namespace peakbench::gpu {
namespace {

// Blackwell's data-centre chips reach their tensor peak only through tcgen05.
bool has_tcgen05(int capability) { return capability / 10 == 10 || capability / 10 == 11; }

Work work_of(const ChainGroup& group, int threads) {
  const auto [op, type] = group.instruction;
  int elements = op == Op::to_fp16 ? 2 : 1;
  if (multiplies_and_adds(op)) elements = std::max(1, 32 / bits(type));
  return {op, type,
          1.0 * threads * group.chains * group.steps * elements * operations_per_element(op)};
}

LoopRow vector_row(const VectorLoop& loop) {
  const ChainGroup& first = loop.groups.front();
  std::string pattern(name(first.instruction.op));
  std::string types(name(first.instruction.type));
  Benchmark benchmark{.row = {.instructions = std::string(first.expansion)},
                      .work = {work_of(first, loop.entry.threads)},
                      .texture_channels = first.channels,
                      .plan = launch_plan};
  if (loop.groups.size() > 1) {
    const ChainGroup& second = loop.groups.back();
    pattern += fmt::format("+{}", name(second.instruction.op));
    if (second.instruction.type != first.instruction.type)
      types += fmt::format("+{}", name(second.instruction.type));
    benchmark.row.instructions =
        fmt::format("{} {} : {} {}", first.chains * first.steps, first.expansion,
                    second.chains * second.steps, second.expansion);
    benchmark.work.push_back(work_of(second, loop.entry.threads));
    // Beside FMAs, a function's carriers are FMAs like the others.
    if (second.instruction.is_function())
      benchmark.work[0].operations += 2 * benchmark.work[1].operations;
  }
  const bool wide_texels = first.channels * bits(first.instruction.type) > 64;
  benchmark.row.id = fmt::format("{}.{}.cuda{}", pattern, types, wide_texels ? ".rgba" : "");
  const Role role = RowId(benchmark.row.id).role();
  benchmark.ceiling = role == Role::vector || pattern == "mul" ||
                      (role == Role::dual_issue && rate_unit(benchmark.work) == flop_unit) ||
                      benchmark.row.id == "tex.fp32.cuda";
  return {benchmark, loop.entry, [loop](Purpose purpose) { return vector_problem(loop, purpose); }};
}

LoopRow matrix_row(const MatrixLoop& loop, int capability) {
  const MatrixShape& shape = loop.shape;
  const Op op = shape.sparse ? Op::mma_sparse : Op::mma;
  const int warps = loop.entry.threads / warp_size;
  const bool narrow_sum = shape.sum_type == Type::fp16;
  Benchmark benchmark{
      .row = {.id = fmt::format("{}.{}.{}{}", name(op), name(shape.type),
                                loop.warpgroup ? "wgmma" : "sync", narrow_sum ? ".fp16" : ""),
              .instructions = std::string(loop.ptx)},
      .work = {{op, shape.type,
                1.0 * operations_per_element(op) * shape.m * shape.n * shape.k * warps *
                    loop.chains * loop.steps}},
      .plan = launch_plan};
  benchmark.plan.rest_seconds = tensor_rest_seconds;
  // On Hopper, mma.sync reaches two thirds of wgmma, and an FP16 sum is no faster.
  const bool hopper_ceiling = (loop.warpgroup && !narrow_sum) || shape.type == Type::fp64;
  benchmark.ceiling = capability != 90 || hopper_ceiling;
  benchmark.emulated =
      !loop.warpgroup && shape.type == Type::fp8 && (capability == 90 || has_tcgen05(capability));
  if (benchmark.emulated) {
    benchmark.row.note =
        "emulated: this chip converts the operands (F2FP) and runs FP16 HMMAs and FADDs";
  }
  if (has_tcgen05(capability) && shape.type != Type::fp64) {
    benchmark.row.lower_bound = true;
    if (!benchmark.row.note)
      benchmark.row.note = "this chip's fastest path, tcgen05, is not implemented";
  }
  return {benchmark, loop.entry, [loop](Purpose purpose) { return matrix_problem(loop, purpose); }};
}

std::string why_not(const Entry& entry) {
  return fmt::format("needs compute capability {}.{}{}", entry.first_capability / 10,
                     entry.first_capability % 10,
                     entry.last_capability == any_later_capability ? " or later" : "");
}

}  // namespace

std::vector<LoopRow> loop_rows(int capability, std::string_view name) {
  std::vector<LoopRow> candidates;
  for (const VectorLoop& loop : vector_loops()) candidates.push_back(vector_row(loop));
  for (const auto& loops : {mma_sync_loops(), wgmma_loops()}) {
    for (const MatrixLoop& loop : loops) candidates.push_back(matrix_row(loop, capability));
  }

  const auto merit = [](const LoopRow& row) {
    const Benchmark& benchmark = row.benchmark;
    return std::tuple(benchmark.runnable(), benchmark.row.limit_per_cycle,
                      benchmark.runnable() ? 0 : row.entry.last_capability);
  };
  std::vector<LoopRow> rows;
  for (LoopRow& candidate : candidates) {
    Benchmark& benchmark = candidate.benchmark;
    Row& row = benchmark.row;
    row.unit = rate_unit(benchmark.work);
    if (!candidate.entry.runs_on(capability)) {
      row.reason = why_not(candidate.entry);
      benchmark.ceiling = false;
    } else if (!row.id.ends_with(".rgba")) {  // the table's rate is for texels of up to 64 bits
      row.limit_per_cycle = specs::gpu_limit(capability, name, benchmark.work);
    }
    const auto twin = std::ranges::find_if(
        rows, [&](const LoopRow& other) { return other.benchmark.row.id == row.id; });
    if (twin == rows.end()) {
      rows.push_back(std::move(candidate));
    } else if (merit(candidate) > merit(*twin)) {
      *twin = std::move(candidate);
    }
  }
  return rows;
}

}  // namespace peakbench::gpu
