#include "gpu/cuda/memory_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "gpu/cuda/link_kernel.h"
#include "gpu/cuda/stream_kernel.h"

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
constexpr std::uint32_t on_chip_tiles = 256;

// The whole batches of tiles that each block gets of each array, when all of them hold `bytes`.
std::uint32_t tiles_within(const Card& card, double bytes, int arrays) {
  const double batches = bytes / arrays / card.sms() / tile_bytes / tiles_in_flight;
  return std::max(1U, static_cast<std::uint32_t>(batches)) * tiles_in_flight;
}

// At 80 times L2, what stays in L2 from one pass to the next is worth about 1% at most.
double memory_bytes(const Card& card) {
  const cudaDeviceProp& properties = card.properties();
  const double wanted = std::max(80.0 * properties.l2CacheSize, 512.0 * (1 << 20));
  return std::min(wanted, static_cast<double>(properties.totalGlobalMem) / 4);
}

Benchmark stream_benchmark(Card& card, std::string id, const StreamJob& job) {
  const double bytes = 1.0 * job.tiles * tile_bytes * job.arrays();
  Benchmark benchmark{
      .row = {.id = std::move(id),
              .instructions = "16-byte accesses",
              .working_set_bytes = card.sms() * (job.on_chip() ? tile_bytes : bytes)},
      .suite = job.fmas > 0 ? Suite::sweep : Suite::memory,
      .ceiling = true,
      .work = {job.fmas > 0 ? Work{Op::fma, Type::fp32, bytes / 4 * job.fmas * 2}
                            : Work{Op::move, Type::int32, bytes}},
      .plan = job.on_chip() ? launch_plan : memory_plan};
  const double operations = rated_operations(benchmark.work);
  if (job.fmas > 0) benchmark.row.intensity = operations / bytes;
  if (job.on_chip()) benchmark.row.limit_per_cycle = on_chip_bytes_per_cycle;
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
  const auto add = [&](std::string id, Stream stream, double bytes) {
    StreamJob job{.stream = stream, .entry = stream_loop(stream)};
    job.tiles = job.on_chip() ? on_chip_tiles : tiles_within(card, bytes, job.arrays());
    benchmarks.push_back(stream_benchmark(card, std::move(id), job));
  };
  add("read.shared", Stream::read_shared, 0);
  add("read.l1", Stream::read_l1, 0);
  // The halves of a large L2 each keep a copy of what their own SMs read.
  add("read.l2", Stream::read, 0.4 * card.properties().l2CacheSize);
  add("read.dram", Stream::read, memory_bytes(card));
  add("write.dram", Stream::write, memory_bytes(card));
  add("copy.dram", Stream::copy, memory_bytes(card));
  add("triad.dram", Stream::triad, memory_bytes(card));
  benchmarks.push_back(link_benchmark(card, "upload.link", cudaMemcpyHostToDevice));
  benchmarks.push_back(link_benchmark(card, "download.link", cudaMemcpyDeviceToHost));
  for (const SweepLoop& loop : sweep_loops()) {
    // Far past the ridge memory no longer matters, and a shorter pass saves time.
    const double bytes = memory_bytes(card) / std::max(1, loop.fmas / 64);
    benchmarks.push_back(
        stream_benchmark(card, fmt::format("sweep.fp32.cuda.{}", loop.fmas),
                         {Stream::read, loop.entry, loop.fmas, tiles_within(card, bytes, 1)}));
  }
  return benchmarks;
}

}  // namespace peakbench::gpu
