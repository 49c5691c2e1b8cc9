// Kernels that read shared memory and L1, which are each SM's own.
#include "gpu/kernels/tables.h"
#include "gpu/kernels/timed_loop.cuh"

namespace peakbench::gpu {

// L1 delivers a little more to 8-byte loads than to 16-byte ones.
template <bool shared>
struct OnChipBody : BodyDefaults {
  static constexpr int threads = 512;
  static constexpr int words = 4;
  static constexpr int loads = 32;

  __device__ explicit OnChipBody(const Arguments& arguments)
      : own(arguments.operands + threadIdx.x) {
    if constexpr (shared) {
      __shared__ std::uint64_t copy[words * threads];
      for (unsigned i = threadIdx.x; i < words * threads; i += threads)
        copy[i] = arguments.operands[i];
      own = copy + threadIdx.x;
    }
  }

  // The compiler must repeat these loads. One that is ordered only within the block may hit L1.
  __device__ static std::uint64_t load(const std::uint64_t* word) {
    if constexpr (shared) return *static_cast<const volatile std::uint64_t*>(word);
    std::uint64_t value = 0;
    asm volatile("ld.relaxed.cta.global.u64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
    return value;
  }

  __device__ void trip(const Arguments& /*arguments*/) {
#pragma unroll
    for (int i = 0; i < loads; ++i) {
      const std::uint64_t value = load(own + (i % words * threads));
      sum += static_cast<unsigned>(value) + static_cast<unsigned>(value >> 32);
    }
  }

  __device__ void store(Sink& sink) const { sink.put(sum); }

  const std::uint64_t* own;
  unsigned sum = 0;
};

namespace {

template <class Body>
OnChipLoop loop(std::string_view level) {
  return {entry_of<Body>(), level, Body::words, Body::loads};
}

}  // namespace

std::vector<OnChipLoop> on_chip_loops() {
  return {loop<OnChipBody<true>>("shared"), loop<OnChipBody<false>>("l1")};
}

}  // namespace peakbench::gpu
