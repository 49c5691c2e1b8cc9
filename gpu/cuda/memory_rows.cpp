#include "gpu/cuda/memory_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "gpu/cuda/arithmetic_kernel.h"
#include "gpu/cuda/link_kernel.h"
#include "gpu/cuda/stream_kernel.h"
#include "gpu/working_sets.h"

namespace peakbench::gpu {
namespace {

// Refresh and bank conflicts make memory less even than arithmetic.
constexpr SamplingPlan memory_plan{.sample_seconds = 2e-3,
                                   .quorum = 4,
                                   .max_samples = 12,
                                   .tolerance = 0.02,
                                   .attempts = 2,
                                   .sustained_sample_seconds = 20e-3};

// Each of the 32 banks delivers four bytes a cycle.
constexpr double on_chip_bytes_per_cycle = 128;

Benchmark on_chip_benchmark(Card& card, const OnChipLoop& loop) {
  const double word_bytes = 1.0 * loop.entry.threads * sizeof(Word);  // of all threads
  const double bytes = word_bytes * loop.loads;
  Benchmark benchmark{.row = {.id = fmt::format("read.{}", loop.level),
                              .instructions = "8-byte accesses",
                              .working_set_bytes = card.sms() * word_bytes * loop.words},
                      .suite = Suite::memory,
                      .ceiling = true,
                      .work = {{Op::move, Type::int32, bytes}},
                      .plan = launch_plan};
  benchmark.row.limit_per_cycle = on_chip_bytes_per_cycle;
  benchmark.make = [&card, loop, bytes](Operands /*always random*/) {
    const auto problem = [loop](Purpose purpose) { return on_chip_problem(loop, purpose); };
    return make_arithmetic_kernel(card, loop.entry, bytes, problem, Operands::random);
  };
  return benchmark;
}

Benchmark stream_benchmark(Card& card, std::string id, const StreamJob& job) {
  const double bytes = job.bytes() / card.sms();
  const bool sweep = job.fmas() > 0;
  Benchmark benchmark{.row = {.id = std::move(id),
                              .instructions = "16-byte accesses",
                              .working_set_bytes = job.bytes()},
                      .suite = sweep ? Suite::sweep : Suite::memory,
                      .ceiling = true,
                      .work = {sweep ? Work{Op::fma, Type::fp32, bytes / 4 * job.fmas() * 2}
                                     : Work{Op::move, Type::int32, bytes}},
                      .plan = memory_plan};
  const double operations = rated_operations(benchmark.work);
  if (sweep) benchmark.row.intensity = operations / bytes;
  benchmark.make = [&card, job, operations](Operands /*always random*/) {
    return make_stream_kernel(card, job, operations);
  };
  return benchmark;
}

Benchmark link_benchmark(Card& card, std::string id, cudaMemcpyKind direction) {
  const auto bytes = static_cast<double>(link_bytes_per_trip);
  return {.row = {.id = std::move(id),
                  .instructions = "copy engine, pinned host memory",
                  .working_set_bytes = bytes},
          .suite = Suite::memory,
          .ceiling = true,
          .work = {{Op::move, Type::int32, bytes / card.sms()}},
          .plan = memory_plan,
          .make = [&card, direction](Operands /*always random*/) {
            return make_link_kernel(card, direction);
          }};
}

}  // namespace

std::vector<Benchmark> memory_benchmarks(Card& card) {
  std::vector<Benchmark> benchmarks;
  for (const OnChipLoop& loop : on_chip_loops())
    benchmarks.push_back(on_chip_benchmark(card, loop));
  benchmarks.front().plan.rest_seconds = tensor_rest_seconds;  // it follows the tensor rows

  const double l2_bytes = card.properties().l2CacheSize;
  const double bytes =
      memory_bytes(l2_bytes, static_cast<double>(card.properties().totalGlobalMem));
  const auto add = [&](std::string id, Stream stream) {
    const std::uint32_t tiles = stream == Stream::read_l2
                                    ? l2_tiles(l2_bytes, card.sms())
                                    : memory_tiles(bytes / arrays_of(stream), card.sms());
    benchmarks.push_back(
        stream_benchmark(card, std::move(id), {stream, stream_loops(stream), tiles}));
  };
  add("read.l2", Stream::read_l2);
  add("read.dram", Stream::read);
  add("write.dram", Stream::write);
  add("copy.dram", Stream::copy);
  add("triad.dram", Stream::triad);
  benchmarks.push_back(link_benchmark(card, "upload.link", cudaMemcpyHostToDevice));
  benchmarks.push_back(link_benchmark(card, "download.link", cudaMemcpyDeviceToHost));
  for (const std::vector<StreamLoop>& loops : sweep_loops()) {
    const int fmas = loops.front().fmas;
    // Far past the ridge memory no longer matters, and a shorter pass saves time.
    const std::uint32_t tiles = memory_tiles(bytes / std::max(1, fmas / 64), card.sms());
    benchmarks.push_back(stream_benchmark(card, fmt::format("sweep.fp32.cuda.{}", fmas),
                                          {Stream::read, loops, tiles}));
  }
  return benchmarks;
}

}  // namespace peakbench::gpu
