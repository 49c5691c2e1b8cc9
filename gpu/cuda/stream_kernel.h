// An L2, memory or sweep kernel, ready for the sampler.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/kernel.h"
#include "gpu/cuda/card.h"
#include "gpu/kernels/tables.h"

namespace peakbench::gpu {

struct StreamJob {
  Stream stream{};
  std::vector<StreamLoop> loops;  // that do the same work; the kernel keeps the fastest
  std::uint32_t tiles = 0;        // of each array, in one trip of all SMs

  [[nodiscard]] int fmas() const { return loops.front().fmas; }
  [[nodiscard]] double bytes() const { return 1.0 * tiles * tile_bytes * arrays_of(stream); }
};

// `operations_per_trip` are those of an average SM.
std::unique_ptr<Kernel> make_stream_kernel(Card& card, const StreamJob& job,
                                           double operations_per_trip);

}  // namespace peakbench::gpu
