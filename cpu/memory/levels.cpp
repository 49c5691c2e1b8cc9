#include "cpu/memory/levels.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/errors.h"
#include "core/units.h"

namespace peakbench::cpu {
namespace {

constexpr std::size_t kib = 1024;
constexpr std::size_t mib = 1024 * kib;

constexpr double flat = 1.06;  // two rates within this ratio come from the same level
constexpr double l2_over_l3 = 1.15;
// A hidden sibling takes some of L2 for a while, and makes a small set look the fastest.
constexpr double large_l2_preference = 1.1;
// Any less, and the last hits in L2 on the way down to memory would pass for a plateau.
constexpr double l3_over_memory = 1.3;
constexpr int tries = 3;  // before a surprise is believed, since a neighbour can cause one

// The next of 2, 3, 4, 6, 8, 12 and so on.
std::size_t next_rung(std::size_t bytes) {
  const std::size_t step = std::bit_floor(bytes) / 2;
  return ((bytes / step) + 1) * step;
}

std::string text(std::size_t bytes) { return format_bytes(static_cast<double>(bytes)); }

}  // namespace

CacheShares cache_shares(const std::vector<Cache>& caches, const std::vector<int>& cpus) {
  std::vector<std::size_t> l1;
  std::vector<std::size_t> l2;
  std::size_t total = 0;
  for (const Cache& cache : caches) {
    const auto threads = static_cast<std::size_t>(
        std::ranges::count_if(cpus, [&](int cpu) { return cache.cpus.contains(cpu); }));
    if (threads == 0 || cache.bytes == 0) continue;
    if (cache.level == 1) l1.push_back(cache.bytes / threads);
    if (cache.level == 2) l2.push_back(cache.bytes / threads);
    total += cache.bytes;
  }
  // Where the machine is silent, common sizes start the search.
  if (l1.empty()) l1 = {32 * kib};
  if (l2.empty()) l2 = {mib};
  return {std::ranges::min(l1), std::ranges::min(l2), std::ranges::max(l2), total / cpus.size()};
}

WorkingSet LevelFinder::find(Level level, const ReadRate& rate) {
  const Finding& found = finding(level, rate);
  if (found.doubt) throw Unavailable(*found.doubt);
  return found.set;
}

const LevelFinder::Finding& LevelFinder::finding(Level level, const ReadRate& rate) {
  std::optional<Finding>& found = findings_.at(std::to_underlying(level));
  if (found) return *found;
  const int attempts = level == Level::dram ? 1 : tries;
  Finding result = search(level, rate);
  for (int attempt = 1; result.doubt && attempt < attempts; ++attempt) result = search(level, rate);
  return found.emplace(result);
}

LevelFinder::Finding LevelFinder::search(Level level, const ReadRate& rate) {
  if (level == Level::l2) return search_l2(rate);
  if (level == Level::l3) return search_l3(rate);
  if (level == Level::dram) return search_dram(rate);
  // No larger set is faster, and this one fits even if the machine overstates its L1.
  return {{std::min(team_.caches.l1_bytes / 2, 16 * kib)}};
}

// The fastest size, not the first: Zen 5 reads 512 KiB a third faster than 256 KiB.
LevelFinder::Finding LevelFinder::search_l2(const ReadRate& rate) {
  const CacheShares& caches = team_.caches;
  const std::size_t most = caches.l2_bytes * 3 / 4;
  const double l1_rate = rate(finding(Level::l1, rate).set.bytes);
  Finding found{{caches.l2_bytes / 2},
                fmt::format("no working set up to {} reads slower than L1", text(most))};
  double best = 0;
  for (int round = 0; round < tries; ++round) {
    for (std::size_t bytes = std::min(4 * caches.l1_bytes, most); bytes <= most;
         bytes = next_rung(bytes)) {
      const double own = rate(bytes);
      const double merit = 2 * bytes < caches.l2_bytes ? own : own * large_l2_preference;
      if (merit <= best || own * flat > l1_rate) continue;
      best = merit;
      found = {{bytes}};
    }
  }
  return found;
}

// L2 keeps part of a set that only just outgrows it, so L3 is where the rate has stopped falling.
LevelFinder::Finding LevelFinder::search_l3(const ReadRate& rate) {
  const CacheShares& caches = team_.caches;
  const Finding& memory = finding(Level::dram, rate);
  const std::size_t far_bytes = memory.set.bytes;
  const double far_rate = memory.rate > 0 ? memory.rate : rate(far_bytes);
  const double l2_rate = rate(finding(Level::l2, rate).set.bytes);
  const std::size_t first = next_rung(caches.most_l2_bytes);
  Finding found{{},
                fmt::format("no L3 can be told apart: from {} a core upward, no working set reads "
                            "clearly slower than L2 and faster than memory",
                            text(first))};
  if (memory.doubt) found.doubt = memory.doubt;
  // An L3 this small has no room for a plateau. The largest set that it should hold must do.
  const bool narrow = caches.total_bytes < 4 * caches.most_l2_bytes;
  std::size_t l2_bytes = caches.most_l2_bytes;
  std::optional<Finding> plateau;
  double previous = 0;
  for (std::size_t bytes = first; bytes <= far_bytes / 2; bytes = next_rung(bytes)) {
    const double own = rate(bytes);
    if (own < far_rate * l3_over_memory) break;
    if (own * l2_over_l3 > l2_rate) {
      l2_bytes = bytes;
      plateau.reset();
      continue;
    }
    if (own < previous * flat && previous < own * flat) plateau = Finding{.set = {bytes}};
    if (plateau && bytes >= 6 * l2_bytes) break;
    previous = own;
    if (narrow && bytes <= caches.total_bytes * 7 / 8) {
      found = {{bytes, "L3 adds too little to L2 for a plateau, so some accesses may hit L2"}};
    }
  }
  return plateau.value_or(found);
}

// A cache keeps part of a set of any size. Halving the set doubles that part, so if the rate
// hardly moves, the part is small.
LevelFinder::Finding LevelFinder::search_dram(const ReadRate& rate) const {
  const std::size_t cached = team_.caches.total_bytes;
  const std::size_t start = std::max(4 * cached, 512 * mib / team_.threads);
  const std::size_t least = std::max(2 * cached, team_.virtualized ? 256 * mib / team_.threads : 0);
  double whole = 0;
  const auto still_falling = [&](std::size_t bytes) {
    for (int attempt = 0; attempt < tries; ++attempt) {
      whole = rate(bytes);
      if (rate(bytes / 2) < whole * flat) return false;
    }
    return true;
  };
  std::size_t bytes = std::min(start, team_.budget_bytes);
  while (bytes < least || (bytes < 4 * start && still_falling(bytes))) {
    if (bytes == team_.budget_bytes) {
      return {{bytes},
              fmt::format("only {} of memory can be spared, which does not get clear of the "
                          "caches; free some, or raise the container's limit",
                          text(bytes * team_.threads))};
    }
    bytes = std::min(2 * bytes, team_.budget_bytes);
    whole = 0;
  }
  return {.set = {bytes}, .rate = whole};
}

}  // namespace peakbench::cpu
