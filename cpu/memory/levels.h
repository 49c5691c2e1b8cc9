// Finds a working set that really lands in each level. What the machine says of its caches only
// starts the search: a guest may be told of a cache that it shares, or of less than it has.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cpu/topology.h"

namespace peakbench::cpu {

enum class Level : std::uint8_t { l1, l2, l3, dram };
constexpr auto names(Level /*tag*/) { return std::array{"l1", "l2", "l3", "dram"}; }

// What each of a team's threads has of the caches, by the machine's word.
struct CacheShares {
  std::size_t l1_bytes = 0;  // the least that any has
  std::size_t l2_bytes = 0;  // likewise
  std::size_t most_l2_bytes = 0;
  std::size_t total_bytes = 0;  // of all levels, on average
};
CacheShares cache_shares(const std::vector<Cache>& caches, const std::vector<int>& cpus);

struct WorkingSet {
  std::size_t bytes = 0;  // of each thread
  std::optional<std::string> note;
};

class LevelFinder {
 public:
  struct Team {
    CacheShares caches;
    std::size_t threads = 1;
    std::size_t budget_bytes = 0;  // of each thread
    bool virtualized = false;
  };
  explicit LevelFinder(const Team& team) : team_(team) {}

  // Measures the team's read rate with so many bytes for each thread.
  using ReadRate = std::function<double(std::size_t bytes)>;

  // Searches once for each level. Throws Unavailable for one that cannot be told apart.
  WorkingSet find(Level level, const ReadRate& rate);

 private:
  struct Finding {
    WorkingSet set;
    std::optional<std::string> doubt;  // why the set is not in its level
    double rate = 0;                   // if the search has measured it
  };

  const Finding& finding(Level level, const ReadRate& rate);
  Finding search(Level level, const ReadRate& rate);
  Finding search_l2(const ReadRate& rate);
  Finding search_l3(const ReadRate& rate);
  [[nodiscard]] Finding search_dram(const ReadRate& rate) const;

  Team team_;
  std::array<std::optional<Finding>, names(Level{}).size()> findings_;
};

}  // namespace peakbench::cpu
