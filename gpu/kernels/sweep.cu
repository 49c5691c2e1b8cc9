// The kernels of the intensity sweep, which read device memory and do FMAs on what they read.
#include "gpu/kernels/batches.cuh"
#include "gpu/kernels/timed_loop.cuh"

namespace peakbench::gpu {

template <int fmas, bool queued>
struct SweepBody : BodyDefaults {
  static constexpr int threads = stream_threads;
  static constexpr int batch_tiles = 8;
  using Batch = float4[batch_tiles];

  __device__ explicit SweepBody(const Arguments& arguments) : launch(arguments) {}

  // In a short loop, the branch keeps the assembler from putting the loads off. In a long one it
  // would cost 64 moves, so past the end of a pass that loads the first batch, and never uses it.
  __device__ void load(Batch& values) {
    if (fmas < 2 * sweep_round_fmas && !batches.in_pass(launch)) return;
    const unsigned tile = batches.in_pass(launch) ? batches.begin(launch) : 0;
    const auto* first = reinterpret_cast<const float4*>(element(launch, 0, tile));
#pragma unroll
    for (int i = 0; i < batch_tiles; ++i) values[i] = __ldcg(first + (i * threads));
  }

  __device__ void step(Batch& values) const {
    const float factor = as_float(launch.pairs[1][0]);
    for (float4& v : values) {
      v = {fmaf(v.x, factor, v.x), fmaf(v.y, factor, v.y), fmaf(v.z, factor, v.z),
           fmaf(v.w, factor, v.w)};
    }
  }

  // The steps after the first.
  __device__ void finish(Batch& values) {
#pragma unroll
    for (int i = 0; i < (fmas - 1) % sweep_round_fmas; ++i) step(values);
#pragma unroll 1
    for (int round = 0; round < (fmas - 1) / sweep_round_fmas; ++round) {
#pragma unroll
      for (int i = 0; i < sweep_round_fmas; ++i) step(values);
    }
    for (const float4& v : values) {
      sum += total(
          {__float_as_uint(v.x), __float_as_uint(v.y), __float_as_uint(v.z), __float_as_uint(v.w)});
    }
  }

  // The next batch is in flight while the FMAs run.
  // The first step comes before those loads, and so frees their registers without a move.
  __device__ void trip(const Arguments& arguments) {
    Batch next = {};
    load(next);
#pragma unroll 1
    while (batches.in_pass(arguments)) {
      Batch values;
#pragma unroll
      for (int i = 0; i < batch_tiles; ++i) values[i] = next[i];
      step(values);
      batches.advance();
      load(next);
      finish(values);
    }
    batches.end_pass(arguments);
  }

  __device__ void store(Sink& sink) const {
    sink.add(sum);
    batches.leave(launch);
  }

  const Arguments& launch;
  Batches<batch_tiles, queued> batches;
  unsigned sum = 0;
};

namespace {

template <int fmas, bool queued>
StreamLoop loop() {
  using Body = SweepBody<fmas, queued>;
  return {entry_of<Body>(), Body::batch_tiles, fmas};
}

// A queue gets more from memory, but its barrier holds back the arithmetic.
template <int... fmas>
std::vector<std::vector<StreamLoop>> points() {
  return {{loop<fmas, true>(), loop<fmas, false>()}...};
}

}  // namespace

std::vector<std::vector<StreamLoop>> sweep_loops() {
  return points<1, 2, 4, 8, 16, 32, 64, 128, 256, 512>();
}

}  // namespace peakbench::gpu
