#include "gpu/working_sets.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/units.h"
#include "gpu/kernels/tables.h"

namespace peakbench::gpu {
namespace {

constexpr std::uint32_t most_folds = 8;
constexpr double usable_share = 0.75;  // of the free memory

std::uint32_t whole_multiple(double tiles, std::uint32_t step) {
  return std::max(1U, static_cast<std::uint32_t>(tiles / step)) * step;
}

}  // namespace

// The halves of a large L2 each keep a copy of what their own SMs read. A small one cannot hold a
// batch for each SM, and then the SMs take turns.
std::uint32_t l2_tiles(double l2_bytes, int sms) {
  const double tiles = 0.4 * l2_bytes / tile_bytes;
  const int round = largest_batch_tiles * sms;
  return whole_multiple(tiles, tiles >= round ? round : largest_batch_tiles);
}

// At 80 times L2, what stays in L2 from one pass to the next is worth about 1% at most.
double memory_bytes(double l2_bytes, double total_bytes) {
  return std::min(std::max(80 * l2_bytes, 512.0 * (1 << 20)), total_bytes / 4);
}

std::uint32_t memory_tiles(double bytes, int sms) {
  return whole_multiple(bytes / tile_bytes, most_folds * largest_batch_tiles * sms);
}

std::uint32_t folds_within(double wanted_bytes, double free_bytes) {
  for (std::uint32_t folds = 1; folds <= most_folds; folds *= 2) {
    if (wanted_bytes / folds <= usable_share * free_bytes) return folds;
  }
  throw Unavailable(fmt::format(
      "needs {} of free GPU memory, and {} is free; stop the programs that hold the rest",
      format_bytes(wanted_bytes / most_folds / usable_share), format_bytes(free_bytes)));
}

}  // namespace peakbench::gpu
