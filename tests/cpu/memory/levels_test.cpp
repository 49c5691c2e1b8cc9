// The search for working sets, on machines whose true caches differ from their word.
#include "cpu/memory/levels.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "core/errors.h"

namespace peakbench::cpu {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::ThrowsMessage;

constexpr std::size_t kib = 1024;
constexpr std::size_t mib = 1024 * kib;

// What one thread really has. Each cache keeps `kept` of its size from a set that outgrows it.
struct Truth {
  std::size_t l2_bytes = mib;
  std::size_t l3_bytes = 32 * mib;
  double kept = 0.3;

  [[nodiscard]] double hits(std::size_t capacity, std::size_t bytes) const {
    return bytes <= capacity ? 1
                             : kept * static_cast<double>(capacity) / static_cast<double>(bytes);
  }

  double operator()(std::size_t bytes) const {
    if (bytes <= 32 * kib) return 400;
    const double l2 = hits(l2_bytes, bytes);
    const double l3 = hits(l2_bytes + l3_bytes, bytes);
    return 1 / ((l2 / 150) + ((l3 - l2) / 40) + ((1 - l3) / memory_rate));
  }
  static constexpr double memory_rate = 12;
};

LevelFinder told(std::size_t l2_bytes, std::size_t l3_bytes, std::size_t threads = 1,
                 std::size_t budget_bytes = 65536 * mib) {
  return LevelFinder(
      {{32 * kib, l2_bytes, l2_bytes, l2_bytes + l3_bytes}, threads, budget_bytes, true});
}

void expect_true_levels(LevelFinder finder, const Truth& truth,
                        const LevelFinder::ReadRate& measure) {
  const auto rate_of = [&](Level level) { return truth(finder.find(level, measure).bytes); };
  EXPECT_EQ(rate_of(Level::l1), 400);
  EXPECT_DOUBLE_EQ(rate_of(Level::l2), 150);
  EXPECT_THAT(rate_of(Level::l3), AllOf(Ge(40), Le(40 * 1.07)));
  EXPECT_THAT(rate_of(Level::dram), Le(Truth::memory_rate * 1.07));
}

TEST(Levels, AreFoundOnAnHonestMachine) { expect_true_levels(told(mib, 32 * mib), {}, Truth{}); }

TEST(Levels, AGuestThatSharesAHugeL3StaysWithinItsPart) {
  const Truth truth{2 * mib, 20 * mib};
  expect_true_levels(told(2 * mib, 300 * mib), truth, truth);
}

TEST(Levels, AGuestToldOfLessThanItHasGetsClearOfTheRealCache) {
  const Truth truth{2 * mib, 300 * mib};
  expect_true_levels(told(512 * kib, 16 * mib), truth, truth);
}

TEST(Levels, AnOverstatedL2IsNotMeasuredInL3) {
  expect_true_levels(told(4 * mib, 16 * mib), {}, Truth{});
}

TEST(Levels, AreFoundThroughPassingDisturbances) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Truth truth{.kept = 0};
    expect_true_levels(told(mib, 32 * mib), truth, [&](std::size_t bytes) {
      return truth(bytes) * (random() % 10 == 0 ? 0.6 : 1);
    });
  }
}

TEST(Levels, L2IsMeasuredWhereItIsFastest) {
  // The first look at the fastest size is disturbed.
  int looks = 0;
  const auto rate = [&](std::size_t bytes) {
    return Truth{}(bytes) * (bytes == 512 * kib && ++looks > 1 ? 1.3 : 1);
  };
  EXPECT_EQ(told(mib, 32 * mib).find(Level::l2, rate).bytes, 512 * kib);
}

TEST(Levels, ASmallSetMustBeClearlyFasterToStandForL2) {
  for (const auto& [gain, chosen] : {std::pair{1.05, 512 * kib}, {1.2, 256 * kib}}) {
    const auto rate = [own_gain = gain](std::size_t bytes) {
      return Truth{}(bytes) * (bytes == 256 * kib ? own_gain : 1);
    };
    EXPECT_EQ(told(mib, 32 * mib).find(Level::l2, rate).bytes, chosen);
  }
}

TEST(Levels, AnL3ThatNeighboursHaveFilledIsSkipped) {
  LevelFinder finder = told(2 * mib, 300 * mib);
  const Truth truth{2 * mib, 0};
  EXPECT_THAT([&] { finder.find(Level::l3, truth); },
              ThrowsMessage<Unavailable>(HasSubstr("no L3 can be told apart")));
  EXPECT_GE(finder.find(Level::dram, truth).bytes, 1200 * mib);
}

TEST(Levels, AnL3NoLargerThanL2CarriesANote) {
  const WorkingSet set = told(2 * mib, 1920 * kib, 56).find(Level::l3, Truth{2 * mib, 1920 * kib});
  EXPECT_EQ(set.bytes, 3 * mib);
  EXPECT_THAT(set.note.value_or(""), HasSubstr("may hit L2"));
}

TEST(Levels, MemoryIsSkippedWhereTooLittleIsFreeToLeaveTheCaches) {
  for (const std::size_t budget : {64 * mib, 400 * mib}) {
    LevelFinder finder = told(mib, 16 * mib, 1, budget);
    const auto rate = [&](std::size_t bytes) {
      EXPECT_LE(bytes, budget);
      return Truth{mib, 300 * mib}(bytes);
    };
    EXPECT_THAT([&] { finder.find(Level::dram, rate); },
                ThrowsMessage<Unavailable>(HasSubstr("can be spared")));
    EXPECT_NO_THROW(finder.find(Level::l2, rate));
  }
}

TEST(Levels, ASmallBudgetWillDoIfItIsClearOfTheCaches) {
  EXPECT_EQ(told(mib, 32 * mib, 1, 300 * mib).find(Level::dram, Truth{}).bytes, 300 * mib);
}

TEST(Levels, EachIsSearchedForOnceAndPrivateOnesTouchLittleMemory) {
  LevelFinder finder = told(mib, 32 * mib);
  std::vector<std::size_t> asked;
  const auto rate = [&](std::size_t bytes) { return Truth{}(asked.emplace_back(bytes)); };
  finder.find(Level::l2, rate);
  EXPECT_LT(std::ranges::max(asked), mib);
  asked.clear();
  finder.find(Level::l2, rate);
  EXPECT_THAT(asked, testing::IsEmpty());
}

TEST(Levels, TheSearchForL3DoesNotReadAllOfMemoryAgain) {
  LevelFinder finder = told(mib, 32 * mib);
  std::vector<std::size_t> asked;
  const auto rate = [&](std::size_t bytes) { return Truth{}(asked.emplace_back(bytes)); };
  finder.find(Level::l3, rate);
  EXPECT_EQ(std::ranges::count(asked, finder.find(Level::dram, rate).bytes), 1);
}

TEST(CacheShares, DivideEachCacheAmongTheThreadsThatUseIt) {
  const Topology topology = Topology::synthetic(
      "pack:2 numa:1 l3:2(size=33554432) l2:2(size=4194304) l1d:4(size=32768) core:1 pu:1");
  const CacheShares one = cache_shares(topology.caches(), {0});
  EXPECT_EQ(one.l2_bytes, 4 * mib);
  EXPECT_EQ(one.total_bytes, (36 * mib) + (32 * kib));

  const CacheShares uneven = cache_shares(topology.caches(), {0, 1, 2, 3, 16});
  EXPECT_EQ(uneven.l1_bytes, 32 * kib);
  EXPECT_EQ(uneven.l2_bytes, mib);
  EXPECT_EQ(uneven.most_l2_bytes, 4 * mib);
  EXPECT_EQ(uneven.total_bytes, (72 * mib / 5) + (32 * kib));
  EXPECT_EQ(topology.node_of(15), 0);
  EXPECT_EQ(topology.node_of(16), 1);
}

TEST(Levels, AreFoundOnAMachineThatDescribesNoCaches) {
  expect_true_levels(LevelFinder({cache_shares({}, {0}), 1, 65536 * mib}), {}, Truth{});
}

}  // namespace
}  // namespace peakbench::cpu
