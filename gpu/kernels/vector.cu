// Vector and texture kernels: one or two groups of chains in each thread.
#include <algorithm>

#include "gpu/kernels/tables.h"
#include "gpu/kernels/timed_loop.cuh"
#include "gpu/kernels/vector_steps.cuh"

namespace peakbench::gpu {

// A group takes one step on each of its chains in every `period`-th round of a trip. The pair
// comes from the kernel's parameters, so an instruction reads few registers.
template <Op op, Type type, int count, int period = 1>
struct Chains {
  using Register = Step<op, type>::Register;
  static constexpr int first_capability = Step<op, type>::first_capability;
  static constexpr int threads = BodyDefaults::threads;
  static ChainGroup describe(int rounds) {
    return {{op, type}, count, rounds / period, 0, Step<op, type>::expansion};
  }

  __device__ explicit Chains(Source& source) : a(static_cast<Register>(source.take())) {
    for (Register& chain : acc) chain = static_cast<Register>(source.take());
  }

  __device__ void step(int round, const std::uint64_t (&pair)[2], std::uint64_t /*texture*/) {
    if (round % period != 0) return;
    // The compiler would merge integer adds of a fixed operand, so each adds the next chain.
    constexpr bool adds_neighbour = op == Op::add && type == Type::int32;
#pragma unroll
    for (int i = 0; i < count; ++i) {
      Step<op, type>::apply(acc[i], adds_neighbour ? acc[(i + 1) % count] : a,
                            static_cast<Register>(pair[round / period % 2]));
    }
  }

  __device__ void store(Sink& sink) const {
    for (const Register chain : acc) sink.put(chain);
  }

  Register a;
  Register acc[count];
};

// Each step moves the chain's x by b, samples there, and adds up the channels.
template <Type type, int channels, int count, int period = 1>
struct Samples {
  static constexpr int first_capability = oldest_capability;
  // Eight warps fill the filter. Beside FMAs, four times as many lose 2% of its rate.
  static constexpr int threads = period > 1 ? 256 : BodyDefaults::threads;
  static ChainGroup describe(int rounds) {
    return {{Op::tex, type}, count, rounds / period, channels, "TEX with uncounted FADDs"};
  }

  __device__ explicit Samples(Source& source) : y(as_float(source.take())) {
    for (float& chain : x) chain = as_float(source.take());
  }

  __device__ void step(int round, const std::uint64_t (&pair)[2], std::uint64_t texture) {
    if (round % period != 0) return;
#pragma unroll
    for (int i = 0; i < count; ++i) {
      x[i] += as_float(pair[round / period % 2]);
      if constexpr (channels == 1) {
        sum[i] += tex2D<float>(texture, x[i], y);
      } else {
        const auto texel = tex2D<float4>(texture, x[i], y);
        sum[i] += (texel.x + texel.y) + (texel.z + texel.w);
      }
    }
  }

  __device__ void store(Sink& sink) const {
    for (const float chain : sum) sink.put(__float_as_uint(chain));
  }

  float y;
  float x[count];
  float sum[count] = {};
};

template <int rounds, class... Groups>
struct VectorBody : BodyDefaults, Groups... {
  static constexpr int first_capability = std::max({Groups::first_capability...});
  static constexpr int threads = std::min({Groups::threads...});

  __device__ explicit VectorBody(const Arguments& arguments) : VectorBody(Source(arguments)) {}
  __device__ explicit VectorBody(Source source) : Groups(source)... {}

  __device__ void trip(const Arguments& arguments) {
#pragma unroll
    for (int round = 0; round < rounds; ++round) {
      int group = 0;
      (Groups::step(round, arguments.pairs[group++], arguments.texture), ...);
    }
  }

  __device__ void store(Sink& sink) const { (Groups::store(sink), ...); }
};

namespace {

template <int rounds, class... Groups>
VectorLoop loop() {
  return {entry_of<VectorBody<rounds, Groups...>>(), {Groups::describe(rounds)...}};
}

// The loop's add and its taken branch cost about six issue slots, so a trip of eight chains is as
// long as 32 KiB of instruction cache allow. A longer one loses a sixth of its rate or more.
constexpr int long_trip = 248;

template <Op op, Type type, int rounds = long_trip>
VectorLoop alone() {
  return loop<rounds, Chains<op, type, 8>>();
}

}  // namespace

// Loops with the same instructions are one row: each GPU runs the one with the highest limit.
std::vector<VectorLoop> vector_loops() {
  using enum Type;
  return {
      alone<Op::fma, fp64, 128>(),
      alone<Op::fma, fp32>(),
      alone<Op::fma, fp16>(),
      alone<Op::fma, bf16>(),
      alone<Op::fma, int32, 128>(),
      alone<Op::dot, int8, 128>(),
      alone<Op::mul, fp64, 128>(),
      alone<Op::mul, fp32>(),
      alone<Op::add, fp64, 128>(),
      alone<Op::add, fp32>(),
      alone<Op::fma_abs_neg, fp32>(),

      loop<long_trip, Chains<Op::fma, fp32, 4>, Chains<Op::mul, fp32, 4>>(),
      loop<long_trip, Chains<Op::fma, fp32, 4>, Chains<Op::fma, fp64, 4>>(),
      loop<208, Chains<Op::fma, fp32, 8>, Chains<Op::fma, fp64, 1, 8>>(),
      loop<long_trip, Chains<Op::fma, fp32, 4>, Chains<Op::add, int32, 4>>(),
      loop<56, Chains<Op::fma, fp32, 24>, Chains<Op::rsqrt, fp32, 4>>(),

      loop<8, Samples<int8, 4, 4>>(),
      loop<8, Samples<fp16, 4, 4>>(),
      loop<8, Samples<fp32, 1, 4>>(),
      loop<8, Samples<fp32, 4, 4>>(),
      loop<20, Samples<fp32, 1, 4, 10>, Chains<Op::fma, fp32, 8>>(),

      alone<Op::div, fp64, 4>(),
      alone<Op::div, fp32, 4>(),
      alone<Op::sqrt, fp64, 4>(),
      alone<Op::sqrt, fp32, 4>(),
      alone<Op::rcp, fp32, 32>(),
      alone<Op::rsqrt, fp32, 32>(),
      alone<Op::exp2, fp32, 32>(),
      alone<Op::sin, fp32, 32>(),
      alone<Op::to_fp32, int32, 64>(),
      alone<Op::to_fp32, fp16, 64>(),
      alone<Op::to_fp16, fp32, 64>(),
  };
}

}  // namespace peakbench::gpu
