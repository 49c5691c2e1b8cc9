// The time that overlapping intervals cover, in bounded memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>

namespace peakbench::counters::cupti {

class BusyTime {
 public:
  // The part of an interval that no earlier one covered. They may come in any order, within the
  // latest `remembered`.
  std::uint64_t add(std::uint64_t start, std::uint64_t end) {
    std::uint64_t covered = 0;
    auto next = ends_.upper_bound(start);
    if (next != ends_.begin() && std::prev(next)->second >= start) --next;
    while (next != ends_.end() && next->first <= end) {
      covered += next->second - next->first;
      start = std::min(start, next->first);
      end = std::max(end, next->second);
      next = ends_.erase(next);
    }
    ends_.emplace(start, end);
    if (ends_.size() > remembered) ends_.erase(ends_.begin());
    return end - start - covered;
  }

 private:
  static constexpr std::size_t remembered = 1U << 16U;

  std::map<std::uint64_t, std::uint64_t> ends_;  // of disjoint intervals, by their starts
};

}  // namespace peakbench::counters::cupti
