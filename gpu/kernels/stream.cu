// Kernels that read L2, and that read and write device memory.
#include "gpu/kernels/batches.cuh"
#include "gpu/kernels/timed_loop.cuh"

namespace peakbench::gpu {

__device__ inline uint4 operator+(uint4 a, uint4 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
__device__ inline uint4 operator*(unsigned s, uint4 a) {
  return {s * a.x, s * a.y, s * a.z, s * a.w};
}

template <Stream stream, int batch_tiles>
struct StreamBody : BodyDefaults {
  static constexpr int threads = stream_threads;
  static_assert(largest_batch_tiles % batch_tiles == 0);

  __device__ explicit StreamBody(const Arguments& arguments) : launch(arguments) {
    Source source(arguments);
    const auto take = [&] { return static_cast<unsigned>(source.take()); };
    own = {take(), take(), take(), take()};
  }

  // Loads are cached in L2 alone.
  [[nodiscard]] __device__ uint4 fetch(unsigned first_tile, int i) const {
    const auto load = [&](int array) {
      return __ldcg(element(launch, array, first_tile) + (i * threads));
    };
    const auto factor = [&](int index) { return static_cast<unsigned>(launch.pairs[0][index]); };
    if (stream == Stream::write) return own + ((first_tile + i) * factor(0) * uint4{1, 1, 1, 1});
    if (stream == Stream::copy) return load(1);
    if (stream == Stream::triad) return load(1) + (factor(1) * load(2));
    return load(0);
  }

  __device__ void trip(const Arguments& arguments) {
#pragma unroll 1
    for (; batches.in_pass(arguments); batches.advance()) {
      const unsigned first_tile = batches.begin(arguments);
      uint4 values[batch_tiles];
#pragma unroll
      for (int i = 0; i < batch_tiles; ++i) values[i] = fetch(first_tile, i);
#pragma unroll
      for (int i = 0; i < batch_tiles; ++i) {
        if constexpr (stores(stream))
          __stcg(element(arguments, 0, first_tile) + (i * threads), values[i]);
        else
          sum += total(values[i]);
      }
    }
    batches.end_pass(arguments);
  }

  __device__ void store(Sink& sink) const {
    sink.add(sum);
    batches.leave(launch);
  }

  const Arguments& launch;
  Batches<batch_tiles, stream != Stream::read_l2> batches;
  uint4 own;
  unsigned sum = 0;
};

namespace {

template <Stream stream, int... batch_tiles>
std::vector<StreamLoop> loops() {
  return {{entry_of<StreamBody<stream, batch_tiles>>(), batch_tiles}...};
}

}  // namespace

std::vector<StreamLoop> stream_loops(Stream stream) {
  using enum Stream;
  switch (stream) {
    case read_l2:
      return loops<read_l2, 4, 8, 16>();
    case read:
      return loops<read, 4, 8, 16>();
    case write:
      return loops<write, 8>();
    case copy:
      return loops<copy, 2, 4, 8>();
    default:
      return loops<triad, 2, 4, 8>();
  }
}

}  // namespace peakbench::gpu
