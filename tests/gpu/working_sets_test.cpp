// The sizes of the streaming arrays, on cards large and small.
#include "gpu/working_sets.h"

#include <gmock/gmock.h>

#include "core/errors.h"
#include "gpu/kernels/tables.h"

namespace peakbench::gpu {
namespace {

constexpr double mib = 1 << 20;
constexpr double gib = 1 << 30;

struct Size {
  int sms;
  double l2_bytes;
  double total_bytes;
};
constexpr auto cards = std::to_array<Size>({{14, mib, 4 * gib},
                                            {40, 4 * mib, 16 * gib},
                                            {68, 5 * mib, 10 * gib},
                                            {128, 72 * mib, 24 * gib},
                                            {132, 50 * mib, 80 * gib}});

TEST(WorkingSets, TheL2ArrayFitsInHalfOfL2AndHoldsWholeBatches) {
  for (const Size& card : cards) {
    const std::uint32_t tiles = l2_tiles(card.l2_bytes, card.sms);
    EXPECT_LT(tiles * tile_bytes, card.l2_bytes / 2) << card.sms;
    EXPECT_GT(tiles * tile_bytes, card.l2_bytes / 5) << card.sms;
    EXPECT_EQ(tiles % largest_batch_tiles, 0) << card.sms;
  }
}

TEST(WorkingSets, AFoldedArrayHoldsWholeBatchesAndStaysFarAboveL2) {
  for (const Size& card : cards) {
    const double wanted = memory_bytes(card.l2_bytes, card.total_bytes);
    const std::uint32_t folds = folds_within(wanted, wanted / 5);
    const std::uint32_t tiles = memory_tiles(wanted / 3, card.sms);
    EXPECT_EQ(tiles % (folds * largest_batch_tiles * card.sms), 0) << card.sms;
    EXPECT_GT(3.0 * tiles * tile_bytes / folds, 8 * card.l2_bytes) << card.sms;
  }
}

TEST(WorkingSets, ArraysShrinkToLeaveAQuarterOfTheFreeMemory) {
  EXPECT_EQ(folds_within(3 * gib, 70 * gib), 1);
  EXPECT_EQ(folds_within(3 * gib, 4 * gib), 1);
  EXPECT_EQ(folds_within(3 * gib, 3.9 * gib), 2);
  EXPECT_EQ(folds_within(3 * gib, 512 * mib), 8);
}

TEST(WorkingSets, TooLittleMemoryIsRefusedWithWhatIsNeeded) {
  EXPECT_THAT([] { folds_within(3 * gib, 500 * mib); },
              testing::ThrowsMessage<Unavailable>(
                  testing::HasSubstr("needs 512 MiB of free GPU memory, and 500 MiB is free")));
}

}  // namespace
}  // namespace peakbench::gpu
