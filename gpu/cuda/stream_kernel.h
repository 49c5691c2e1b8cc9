// A memory or sweep kernel, ready for the sampler.
#pragma once

#include <cstdint>
#include <memory>

#include "core/kernel.h"
#include "gpu/cuda/card.h"
#include "gpu/kernels/tables.h"

namespace peakbench::gpu {

struct StreamJob {
  Stream stream{};
  Entry entry{};
  int fmas = 0;             // for a sweep
  std::uint32_t tiles = 0;  // of each array, for each block, in one trip

  // Shared memory and L1 are each SM's own, and every load there is of the same tile.
  [[nodiscard]] bool on_chip() const {
    return stream == Stream::read_shared || stream == Stream::read_l1;
  }
  [[nodiscard]] int arrays() const {
    return stream == Stream::triad ? 3 : stream == Stream::copy ? 2 : 1;
  }
};

std::unique_ptr<Kernel> make_stream_kernel(Card& card, const StreamJob& job,
                                           double operations_per_trip);

}  // namespace peakbench::gpu
