// Memory and sweep kernels. A trip is one pass over a block's tiles.
#include "gpu/kernels/tables.h"
#include "gpu/kernels/timed_loop.cuh"

namespace peakbench::gpu {

__device__ inline uint4 operator+(uint4 a, uint4 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
__device__ inline uint4 operator*(unsigned s, uint4 a) {
  return {s * a.x, s * a.y, s * a.z, s * a.w};
}
__device__ inline unsigned total(uint4 a) { return a.x + a.y + a.z + a.w; }

// Calls `batch` with the numbers of the block's tiles, several at a time so that their loads are
// in flight together. Blocks take neighbouring tiles, which spreads them over the memory channels.
template <int count>
__device__ void for_each_batch(const Arguments& arguments, const auto& batch) {
  unsigned tile = arguments.stride == 0 ? 0 : blockIdx.x;
#pragma unroll 1
  for (unsigned done = 0; done < arguments.tiles; done += count) {
    unsigned tiles[count];
    for (unsigned& number : tiles) {
      number = tile;
      tile += arguments.stride;
    }
    batch(tiles);
  }
}

__device__ inline uint4* element(const Arguments& arguments, int array, unsigned tile) {
  return reinterpret_cast<uint4*>(arguments.arrays[array]) +
         (std::size_t{tile} * (tile_words / 4)) + threadIdx.x;
}

template <Stream stream>
struct StreamBody : BodyDefaults {
  __device__ explicit StreamBody(const Arguments& arguments) {
    Source source(arguments);
    const auto take = [&] { return static_cast<unsigned>(source.take()); };
    own = {take(), take(), take(), take()};
    if constexpr (stream == Stream::read_shared) {
      __shared__ uint4 tile[threads];
      tile[threadIdx.x] = own;
      shared_address = static_cast<unsigned>(__cvta_generic_to_shared(&tile[threadIdx.x]));
    }
  }

  // Loads are cached in L2 alone, except for the row that measures L1.
  __device__ uint4 fetch(const Arguments& arguments, unsigned tile) const {
    if constexpr (stream == Stream::read_shared) {
      uint4 value;
      asm volatile("ld.volatile.shared.v4.u32 {%0,%1,%2,%3}, [%4];"
                   : "=r"(value.x), "=r"(value.y), "=r"(value.z), "=r"(value.w)
                   : "r"(shared_address));
      return value;
    }
    if (stream == Stream::read_l1) return __ldca(element(arguments, 0, tile));
    if (stream == Stream::read) return __ldcg(element(arguments, 0, tile));
    if (stream == Stream::write)
      return own + (tile * static_cast<unsigned>(arguments.pairs[0][0]) * uint4{1, 1, 1, 1});
    const uint4 first = __ldcg(element(arguments, 1, tile));
    if (stream == Stream::copy) return first;
    return first +
           (static_cast<unsigned>(arguments.pairs[0][1]) * __ldcg(element(arguments, 2, tile)));
  }

  __device__ void trip(const Arguments& arguments) {
    constexpr bool stores = stream >= Stream::write;
    constexpr int count = stream == Stream::triad ? tiles_in_flight / 2 : tiles_in_flight;
    for_each_batch<count>(arguments, [&](const unsigned(&tiles)[count]) {
      uint4 values[count];
      for (int i = 0; i < count; ++i) values[i] = fetch(arguments, tiles[i]);
      for (int i = 0; i < count; ++i) {
        if (stores)
          __stcg(element(arguments, 0, tiles[i]), values[i]);
        else
          sum += total(values[i]);
      }
    });
  }

  __device__ void store(Sink& sink) const { sink.add(sum); }

  uint4 own;
  unsigned shared_address = 0;
  unsigned sum = 0;
};

template <int fmas>
struct SweepBody : BodyDefaults {
  __device__ explicit SweepBody(const Arguments& /*arguments*/) {}

  __device__ void trip(const Arguments& arguments) {
    const float factor = as_float(arguments.pairs[1][0]);
    for_each_batch<tiles_in_flight>(arguments, [&](const unsigned(&tiles)[tiles_in_flight]) {
      float4 values[tiles_in_flight];
      for (int i = 0; i < tiles_in_flight; ++i) {
        values[i] = __ldcg(reinterpret_cast<const float4*>(element(arguments, 0, tiles[i])));
      }
#pragma unroll 16
      for (int step = 0; step < fmas; ++step) {
        for (float4& v : values) {
          v = {fmaf(v.x, factor, v.x), fmaf(v.y, factor, v.y), fmaf(v.z, factor, v.z),
               fmaf(v.w, factor, v.w)};
        }
      }
      for (const float4& v : values) {
        sum += total({__float_as_uint(v.x), __float_as_uint(v.y), __float_as_uint(v.z),
                      __float_as_uint(v.w)});
      }
    });
  }

  __device__ void store(Sink& sink) const { sink.add(sum); }

  unsigned sum = 0;
};

Entry stream_loop(Stream stream) {
  switch (stream) {
    case Stream::read_shared:
      return entry_of<StreamBody<Stream::read_shared>>();
    case Stream::read_l1:
      return entry_of<StreamBody<Stream::read_l1>>();
    case Stream::read:
      return entry_of<StreamBody<Stream::read>>();
    case Stream::write:
      return entry_of<StreamBody<Stream::write>>();
    case Stream::copy:
      return entry_of<StreamBody<Stream::copy>>();
    default:
      return entry_of<StreamBody<Stream::triad>>();
  }
}

namespace {

template <int... fmas>
std::vector<SweepLoop> sweeps() {
  return {{entry_of<SweepBody<fmas>>(), fmas}...};
}

}  // namespace

std::vector<SweepLoop> sweep_loops() { return sweeps<1, 2, 4, 8, 16, 32, 64, 128, 256, 512>(); }

}  // namespace peakbench::gpu
