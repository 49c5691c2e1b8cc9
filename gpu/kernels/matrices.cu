#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <algorithm>

#include "gpu/kernels/matrices.h"

namespace peakbench::gpu {
namespace {

using blas::Index;
using blas::Matrix;

constexpr int block_threads = 256;
constexpr Index max_grid_side = 65535;
constexpr Index columns_per_thread = 8;
constexpr Index terms_per_thread = 256;

template <class Element>
__device__ Element& at(const Matrix& matrix, Index index) {
  return reinterpret_cast<Element*>(matrix.data)[index];
}

__device__ double load(const Matrix& matrix, Index index) {
  switch (matrix.type) {
    case Type::fp64:
      return at<double>(matrix, index);
    case Type::fp16:
      return __half2float(at<__half>(matrix, index));
    case Type::bf16:
      return __bfloat162float(at<__nv_bfloat16>(matrix, index));
    case Type::fp8:
      return static_cast<float>(at<__nv_fp8_e4m3>(matrix, index));
    case Type::int32:
      return at<std::int32_t>(matrix, index);
    case Type::int8:
      return at<std::int8_t>(matrix, index);
    default:
      return at<float>(matrix, index);
  }
}

__device__ void store(const Matrix& matrix, Index index, double value) {
  const auto single = static_cast<float>(value);
  switch (matrix.type) {
    case Type::fp64:
      at<double>(matrix, index) = value;
      break;
    case Type::fp16:
      at<__half>(matrix, index) = __float2half(single);
      break;
    case Type::bf16:
      at<__nv_bfloat16>(matrix, index) = __float2bfloat16(single);
      break;
    case Type::fp8:
      at<__nv_fp8_e4m3>(matrix, index) = __nv_fp8_e4m3(single);
      break;
    case Type::int32:
      at<std::int32_t>(matrix, index) = __float2int_rn(single);
      break;
    case Type::int8:
      at<std::int8_t>(matrix, index) = static_cast<std::int8_t>(__float2int_rn(single));
      break;
    default:
      at<float>(matrix, index) = single;
  }
}

__device__ Index own_row() { return static_cast<Index>(blockIdx.x) * block_threads + threadIdx.x; }

__global__ void fill(blas::Fill values, Matrix target) {
  const Index i = own_row();
  for (Index j = blockIdx.y; i < target.rows && j < target.columns; j += gridDim.y) {
    store(target, target.index(i, j), values.at(i, j));
  }
}

template <class Real>
struct Reader {
  const Matrix& matrix;
  Index member;

  constexpr double operator()(Index row, Index column) const {
    return reinterpret_cast<const Real*>(matrix.data)[matrix.index(row, column, member)];
  }
};

// It is timed as part of the recast routines, so the type is settled at compile time.
template <class Real>
__global__ void transform(blas::Transform kind, Matrix source, Matrix target) {
  const Index i = own_row();
  // Neighbouring columns let a transposing thread use the whole of each sector that it reads.
  const Index share = (target.columns + gridDim.y - 1) / gridDim.y;
  const Index end = std::min(target.columns, (blockIdx.y + 1) * share);
  for (Index member = blockIdx.z; i < target.rows && member < target.count; member += gridDim.z) {
    for (Index j = blockIdx.y * share; j < end; ++j) {
      at<Real>(target, target.index(i, j, member)) = static_cast<Real>(blas::transformed(
          kind, i, j, Reader<Real>{source, member}, Reader<Real>{target, member}));
    }
  }
}

__global__ void apply(Matrix matrix, blas::Region region, const double* x, double* y, Index outputs,
                      Index terms) {
  const Index output = own_row();
  if (output >= outputs) return;
  const Index share = (terms + gridDim.y - 1) / gridDim.y;
  double sum = 0;
  for (Index term = blockIdx.y * share; term < terms && term < (blockIdx.y + 1) * share; ++term) {
    const Index i = matrix.transposed ? term : output;
    const Index j = matrix.transposed ? output : term;
    sum += blas::within(region, i, j, load(matrix, matrix.index(i, j))) * x[term];
  }
  atomicAdd(y + output, sum);
}

dim3 grid_for(Index rows, Index columns, Index members = 1) {
  return {static_cast<unsigned>((rows + block_threads - 1) / block_threads),
          static_cast<unsigned>(std::clamp<Index>(columns, 1, max_grid_side)),
          static_cast<unsigned>(std::clamp<Index>(members, 1, max_grid_side))};
}

}  // namespace

cudaError_t launch_fill(const blas::Fill& values, const Matrix& target) {
  fill<<<grid_for(target.rows, target.columns / columns_per_thread), block_threads>>>(values,
                                                                                      target);
  return cudaGetLastError();
}

cudaError_t launch_transform(blas::Transform kind, const Matrix& source, const Matrix& target) {
  const auto kernel = target.type == Type::fp64 ? transform<double> : transform<float>;
  kernel<<<grid_for(target.rows, target.columns / columns_per_thread, target.count),
           block_threads>>>(kind, source, target);
  return cudaGetLastError();
}

cudaError_t launch_apply(const Matrix& matrix, blas::Region region, const double* x, double* y) {
  const Index outputs = matrix.transpose().inner_size();
  const Index terms = matrix.inner_size();
  apply<<<grid_for(outputs, terms / terms_per_thread), block_threads>>>(matrix, region, x, y,
                                                                        outputs, terms);
  return cudaGetLastError();
}

}  // namespace peakbench::gpu
