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

struct Moment {
  std::uint64_t ns;
  std::uint64_t cycles;
};

__device__ inline Moment now() {
  Moment moment{};
  asm volatile("mov.u64 %0, %%globaltimer; mov.u64 %1, %%clock64;"
               : "=l"(moment.ns), "=l"(moment.cycles)::"memory");
  return moment;
}

// Each warp reads the clocks itself, and the block's time runs from the first start to the last
// end. One warp cannot do it for all: a barrier need not hold back arithmetic or a clock read.
template <class Body>
__device__ void time_body(const Arguments& arguments) {
  __shared__ Moment starts[Body::threads / warp_size];
  __shared__ Moment ends[Body::threads / warp_size];
  __shared__ unsigned long long digest;
  const bool first_lane = threadIdx.x % warp_size == 0;
  if (threadIdx.x == 0) digest = 0;
  Body body(arguments);
  __syncthreads();
  if (first_lane) starts[threadIdx.x / warp_size] = now();
  __syncwarp();
  // The count rises to zero, so that the add's carry ends the loop and no compare takes a slot.
  const std::uint32_t first_count = -max(arguments.trips, 1U);
  std::uint32_t count = first_count;
  std::uint32_t carry = 0;
#pragma unroll 1
  do {  // NOLINT(bugprone-infinite-loop): the asm sets the carry
    body.trip(arguments);
    asm volatile("add.cc.u32 %0, %0, 1; addc.u32 %1, 0, 0;" : "+r"(count), "=r"(carry));
  } while (carry == 0);
  body.drain();
  if (first_lane) ends[threadIdx.x / warp_size] = now();
  __syncthreads();

  Sink sink(arguments);
  body.store(sink);
  unsigned long long sum = sink.digest();
  for (int lanes = warp_size / 2; lanes > 0; lanes /= 2) sum += __shfl_down_sync(~0U, sum, lanes);
  if (first_lane) atomicAdd(&digest, sum);
  __syncthreads();
  if (threadIdx.x != 0) return;
  Moment start = starts[0];
  Moment end = ends[0];
#pragma unroll 1
  for (int warp = 1; warp < Body::threads / warp_size; ++warp) {
    if (starts[warp].cycles < start.cycles) start = starts[warp];
    if (ends[warp].cycles > end.cycles) end = ends[warp];
  }
  std::uint32_t sm = 0;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
  const std::uint32_t trips = count - first_count;
  arguments.reports[blockIdx.x] = {start.ns, end.ns, end.cycles - start.cycles, digest, trips, sm};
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
