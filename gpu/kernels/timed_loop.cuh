// The loop, the timing and the proof that every GPU kernel shares.
#pragma once

#include <cstdint>

#include "gpu/kernels/launch.h"

namespace peakbench::gpu {

__device__ inline float as_float(std::uint64_t word) {
  return __uint_as_float(static_cast<unsigned>(word));
}

// Hands a thread its operand words, in order.
class Source {
 public:
  __device__ explicit Source(const Arguments& arguments)
      : next_(arguments.operands + threadIdx.x) {}

  __device__ std::uint64_t take() {
    const std::uint64_t word = *next_;
    next_ += blockDim.x;
    return word;
  }

 private:
  const std::uint64_t* next_;
};

// Takes a thread's results, in order.
class Sink {
 public:
  __device__ explicit Sink(const Arguments& arguments) : next_(arguments.results + threadIdx.x) {}

  __device__ void put(std::uint64_t word) {
    if (blockIdx.x == 0) *next_ = word;
    next_ += blockDim.x;
    digest_ = (digest_ ^ (digest_ >> 29) ^ word) * (0x9E3779B97F4A7C15U + (2 * threadIdx.x));
  }

  // For kernels whose digest is a plain sum.
  __device__ void add(std::uint32_t sum) { digest_ += sum; }

  [[nodiscard]] __device__ std::uint64_t digest() const { return digest_; }

 private:
  std::uint64_t* next_;
  std::uint64_t digest_ = 0;
};

// A body loads its operands in its constructor, and has `trip` and `store`. These are its defaults.
struct BodyDefaults {
  static constexpr int threads = 1024;
  static constexpr int first_capability = oldest_capability;
  static constexpr int last_capability = any_later_capability;
  static constexpr bool in_target = true;

  // Waits for instructions that are still in flight.
  __device__ void drain() {}
};

__device__ inline std::uint64_t global_ns() {
  std::uint64_t ns = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns)::"memory");
  return ns;
}

__device__ inline std::uint64_t sm_cycles() {
  std::uint64_t cycles = 0;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles)::"memory");
  return cycles;
}

template <class Body>
__device__ void time_body(const Arguments& arguments) {
  __shared__ BlockReport report;
  Body body(arguments);
  __syncthreads();
  // The others wait for the start to be read, or they could keep this warp from reading it.
  if (threadIdx.x == 0) {
    report.digest = 0;
    report.start_ns = global_ns();
    report.cycles = sm_cycles();
  }
  __syncthreads();
  std::uint32_t trips = 0;
#pragma unroll 1
  do {
    body.trip(arguments);
    asm volatile("add.u32 %0, %0, 1;" : "+r"(trips));
  } while (trips < arguments.trips);
  body.drain();
  __syncthreads();
  if (threadIdx.x == 0) {
    report.cycles = sm_cycles() - report.cycles;
    report.end_ns = global_ns();
    report.trips = trips;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(report.sm));
  }
  __syncthreads();
  Sink sink(arguments);
  body.store(sink);
  unsigned long long digest = sink.digest();
  for (int lanes = warp_size / 2; lanes > 0; lanes /= 2)
    digest += __shfl_down_sync(~0U, digest, lanes);
  if (threadIdx.x % warp_size == 0)
    atomicAdd(reinterpret_cast<unsigned long long*>(&report.digest), digest);
  __syncthreads();
  if (threadIdx.x == 0) arguments.reports[blockIdx.x] = report;
}

template <class Body>
__global__ __launch_bounds__(Body::threads, 1) void timed_loop(
    [[maybe_unused]] const __grid_constant__ Arguments arguments) {
#ifdef __CUDA_ARCH__
  constexpr int capability = __CUDA_ARCH__ / 10;
  if constexpr (Body::in_target && capability >= Body::first_capability &&
                capability <= Body::last_capability) {
    time_body<Body>(arguments);
  } else {
    arguments.reports[blockIdx.x].trips = not_built;
  }
#endif
}

template <class Body>
Entry entry_of() {
  return {reinterpret_cast<const void*>(&timed_loop<Body>), &typeid(Body), Body::threads,
          Body::first_capability, Body::last_capability};
}

}  // namespace peakbench::gpu
