// Copies between pinned host memory and the GPU, ready for the sampler.
#pragma once

#include <cstddef>
#include <memory>

#include "core/kernel.h"
#include "gpu/cuda/card.h"

namespace peakbench::gpu {

inline constexpr std::size_t link_bytes_per_trip = std::size_t{32} << 20;

std::unique_ptr<Kernel> make_link_kernel(Card& card, cudaMemcpyKind direction);

}  // namespace peakbench::gpu
