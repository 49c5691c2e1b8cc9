// How the blocks of a streaming kernel share out an array, a batch of neighbouring tiles at a time.
#pragma once

#include <cstddef>

#include "gpu/kernels/tables.h"

namespace peakbench::gpu {

__device__ inline unsigned total(uint4 a) { return a.x + a.y + a.z + a.w; }

// A thread's 16 bytes of a tile. Those of the next tile are `stream_threads` further on.
__device__ inline uint4* element(const Arguments& arguments, int array, unsigned tile) {
  return reinterpret_cast<uint4*>(arguments.arrays[array]) + (std::size_t{tile} * stream_threads) +
         threadIdx.x;
}

// Batches are numbered on from one pass to the next, and a block starts with its own number.
//
// Some SMs get over a third more of the memory's rate than others. With fixed shares they drift
// apart, and the rate falls by 3 to 6%. So each takes its next batch from a queue, which keeps all
// accesses in one moving window. Without the queue, for which L2 is too fast, the blocks take
// turns.
template <int batch_tiles, bool queued>
class Batches {
 public:
  [[nodiscard]] __device__ bool in_pass(const Arguments& arguments) const {
    return batch_ < arguments.tiles / batch_tiles;
  }

  // Gives the batch's first tile. The next ticket arrives while the batch is in flight.
  __device__ unsigned begin(const Arguments& arguments) {
    if (queued && threadIdx.x == 0) ticket_ = atomicAdd(&arguments.queue->tickets, 1);
    return batch_ * batch_tiles;
  }

  // All threads of the block call this, once after each `begin`.
  __device__ void advance() {
    if constexpr (queued) {
      // With two slots in turn, one barrier is enough.
      __shared__ unsigned tickets[2];
      if (threadIdx.x == 0) tickets[slot_] = ticket_;
      __syncthreads();
      batch_ = tickets[slot_] - passed_;
      slot_ ^= 1;
    }
    batch_ += gridDim.x;
  }

  __device__ void end_pass(const Arguments& arguments) {
    batch_ -= arguments.tiles / batch_tiles;
    passed_ += arguments.tiles / batch_tiles;
  }

  // The last block to finish sets the queue back to zero.
  __device__ static void leave(const Arguments& arguments) {
    if (!queued || threadIdx.x != 0) return;
    const unsigned last = gridDim.x - 1;
    __threadfence();
    if (atomicInc(&arguments.queue->finished_blocks, last) == last) arguments.queue->tickets = 0;
  }

 private:
  unsigned batch_ = blockIdx.x;  // from the start of this pass
  unsigned passed_ = 0;          // wraps as the tickets do
  unsigned ticket_ = 0;
  unsigned slot_ = 0;
};

}  // namespace peakbench::gpu
