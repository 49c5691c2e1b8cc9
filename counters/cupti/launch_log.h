// What the injection library saw, as sums that pass to peakbench through files.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/names.h"

namespace peakbench::counters::cupti {

// What is summed, and the key that it is summed under.
enum class Seen : std::uint8_t {
  start,       // of a process that uses CUDA
  end,         // of one that ran its exit handlers
  launch,      // by kernel, with each counter's value
  execution,   // by kernel, with its seconds, and those in which no other kernel ran
  graph,       // launches of graphs, by their number of kernels
  cluster,     // kernels in graphs that run as clusters of blocks
  miss,        // launches that were not counted, by reason
  other_gpus,  // launches
};
constexpr auto names(Seen /*tag*/) {
  return std::array{"start", "end",     "launch", "execution",
                    "graph", "cluster", "miss",   "other_gpus"};
}

// The kernels of all graphs share this name.
inline constexpr std::string_view graph_kernels = "(CUDA graphs)";

struct Sum {
  double count = 0;
  std::vector<double> values;

  void add(const Sum& more);
};

// Its size follows the number of distinct kernels, and not of launches.
class LaunchLog {
 public:
  using Sums = std::map<std::string, Sum, std::less<>>;

  void add(Seen seen, std::string_view key, const Sum& sum = {.count = 1});
  void add(const LaunchLog& other);

  [[nodiscard]] const Sums& of(Seen seen) const { return sums_.at(static_cast<std::size_t>(seen)); }
  [[nodiscard]] double count(Seen seen) const;

  // A line for each sum. Texts can be joined, and then add up.
  [[nodiscard]] std::string text() const;

  // The sum of a folder's files. Throws Unavailable if one is damaged.
  static LaunchLog read(const std::filesystem::path& folder);

 private:
  std::array<Sums, names(Seen{}).size()> sums_;
};

}  // namespace peakbench::counters::cupti
