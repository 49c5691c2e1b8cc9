// Our own operations on matrices in a GPU's memory. Each is queued on the default stream.
#pragma once

#include <cuda_runtime_api.h>

#include "core/blas/elements.h"

namespace peakbench::gpu {

cudaError_t launch_fill(const blas::Fill& values, const blas::Matrix& target);
cudaError_t launch_transform(blas::Transform kind, const blas::Matrix& source,
                             const blas::Matrix& target);

// Adds the product to `y`. Both vectors are on the device.
cudaError_t launch_apply(const blas::Matrix& matrix, blas::Region region, const double* x,
                         double* y);

}  // namespace peakbench::gpu
