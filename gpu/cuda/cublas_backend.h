// cuBLAS and cuSOLVER as a back end of the blas suite.
#pragma once

#include <memory>

#include "core/blas/backend.h"
#include "gpu/cuda/card.h"

namespace peakbench::gpu {

// Creates no context until the card is first used. Throws Unavailable.
std::shared_ptr<blas::Backend> open_cublas(Card& card);

}  // namespace peakbench::gpu
