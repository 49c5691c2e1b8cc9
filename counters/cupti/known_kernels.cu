#include "core/errors.h"
#include "counters/cupti/known_kernels.h"

namespace peakbench::counters::cupti {
namespace {

constexpr int threads = 64;

__device__ float results[threads];

// The intrinsics round each step by itself, so the compiler may neither fuse nor drop one.
template <Op op>
__global__ void repeat(std::uint64_t trips, float operand) {
  float value = results[threadIdx.x];
#pragma unroll 1
  for (std::uint64_t trip = 0; trip < trips; ++trip) {
    if constexpr (op == Op::add) value = __fadd_rn(value, operand);
    if constexpr (op == Op::mul) value = __fmul_rn(value, operand);
    if constexpr (op == Op::fma) value = __fmaf_rn(value, operand, operand);
  }
  results[threadIdx.x] = value;
}

template <Op op>
KnownLoop known_kernel() {
  return {op, "32-bit", threads, [](std::uint64_t trips) {
            repeat<op><<<1, threads>>>(trips, 0.5F);
            cudaError_t error = cudaGetLastError();
            if (error == cudaSuccess) error = cudaDeviceSynchronize();
            if (error != cudaSuccess) throw Unavailable(cudaGetErrorString(error));
          }};
}

}  // namespace

std::vector<KnownLoop> known_kernels() {
  return {known_kernel<Op::add>(), known_kernel<Op::mul>(), known_kernel<Op::fma>()};
}

}  // namespace peakbench::counters::cupti
