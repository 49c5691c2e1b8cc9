// The compiled kernels, each described by the same template arguments that generate its code.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/recurrence.h"
#include "gpu/kernels/launch.h"

namespace peakbench::gpu {

// Independent chains of one instruction, in each thread.
struct ChainGroup {
  Instruction instruction;
  int chains;
  int steps;                   // of each chain, in one trip
  int channels;                // of a texture
  std::string_view expansion;  // its machine instructions, the defining one first
};

struct VectorLoop {
  Entry entry;
  std::vector<ChainGroup> groups;
};
std::vector<VectorLoop> vector_loops();

// D += A x B in each warp, with A of m x k and B of k x n. A sparse A stores half of its elements.
struct MatrixShape {
  Type type;
  Type sum_type;
  int m, n, k;
  bool sparse;
};

// The registers that each thread holds of each matrix: 64 bits wide for FP64, and else 32.
struct FragmentWords {
  int a, b, d;
};

constexpr int register_bits(Type type) { return type == Type::fp64 ? 64 : 32; }

constexpr FragmentWords fragment_words(const MatrixShape& shape) {
  const int warp_bits = warp_size * register_bits(shape.type);
  return {shape.m * shape.k * bits(shape.type) / (shape.sparse ? 2 : 1) / warp_bits,
          shape.k * shape.n * bits(shape.type) / warp_bits,
          shape.m * shape.n * bits(shape.sum_type) / warp_bits};
}

// A thread's operand words are both B fragments, unless B is in shared memory, and then each
// chain's A fragment and its metadata. D starts at zero.
// Each chain has its own A and D. Its steps take two B matrices in turn.
struct MatrixLoop {
  Entry entry;
  MatrixShape shape;
  int chains;
  int steps;
  bool warpgroup;  // wgmma: B is in shared memory, in the layout below
  std::string_view ptx;
};
inline constexpr std::uint64_t same_byte_order = 0x3210;  // goes in Arguments::pairs[0][0]
std::vector<MatrixLoop> mma_sync_loops();
std::vector<MatrixLoop> wgmma_loops();

// Column n of both B matrices is one row of the image, and the second starts halfway along it.
// The 16-byte chunks of each row are swizzled: chunk c is stored at c ^ (n % 8).
inline constexpr int shared_row_bytes = 128;
inline constexpr int warpgroup_columns = 256;

// Each thread loads its operand words in turn, from shared memory or through L1, and its result is
// the 32-bit sum of their halves.
struct OnChipLoop {
  Entry entry;
  std::string_view level;
  int words;
  int loads;  // in one trip
};
std::vector<OnChipLoop> on_chip_loops();

// A tile is 16 bytes for each of a block's threads.
inline constexpr int stream_threads = 512;
inline constexpr int tile_words = 4 * stream_threads;
inline constexpr int tile_bytes = 4 * tile_words;

// A trip is one pass of all blocks over the arrays. In 32-bit integers, which wrap, so that sums of
// whole arrays can be checked exactly:
//   read   sums array 0                     write  array 0 = the operands + tile * pairs[0][0]
//   copy   array 0 = array 1                triad  array 0 = array 1 + pairs[0][1] * array 2
// A sweep reads FP32 numbers, and sums their bits after `fmas` times x += pairs[1][0] * x.
enum class Stream : std::uint8_t { read_l2, read, write, copy, triad };

constexpr bool stores(Stream stream) { return stream >= Stream::write; }
constexpr int arrays_of(Stream stream) {
  return stream == Stream::triad ? 3 : stream == Stream::copy ? 2 : 1;
}

struct StreamLoop {
  Entry entry;
  int batch_tiles;  // of each array: what a block has in flight. It divides the largest batch.
  int fmas = 0;
};
inline constexpr int largest_batch_tiles = 16;

// The same pattern with several sizes of batch.
std::vector<StreamLoop> stream_loops(Stream stream);

// After its first FMA a sweep does whole rounds in an inner loop, and the rest in line. This many
// leave little over from a power of two, so that all the code fits the instruction cache.
inline constexpr int sweep_round_fmas = 28;

// For each intensity, the loops that have it.
std::vector<std::vector<StreamLoop>> sweep_loops();

}  // namespace peakbench::gpu
