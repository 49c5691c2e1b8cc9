#include "counters/cupti/launch_log.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/errors.h"

namespace peakbench::counters::cupti {

void Sum::add(const Sum& more) {
  count += more.count;
  values.resize(std::max(values.size(), more.values.size()));
  for (std::size_t i = 0; i < more.values.size(); ++i) values[i] += more.values[i];
}

void LaunchLog::add(Seen seen, std::string_view key, const Sum& sum) {
  Sums& sums = sums_.at(static_cast<std::size_t>(seen));
  auto found = sums.find(key);
  if (found == sums.end()) found = sums.emplace(key, Sum{}).first;
  found->second.add(sum);
}

void LaunchLog::add(const LaunchLog& other) {
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    for (const auto& [key, sum] : other.sums_.at(i)) add(static_cast<Seen>(i), key, sum);
  }
}

double LaunchLog::count(Seen seen) const {
  double total = 0;
  for (const auto& [key, sum] : of(seen)) total += sum.count;
  return total;
}

std::string LaunchLog::text() const {
  std::string lines;
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    for (const auto& [key, sum] : sums_.at(i)) {
      lines += fmt::format("{} {} {} {} |{}\n", name(static_cast<Seen>(i)), sum.count,
                           sum.values.size(), fmt::join(sum.values, " "), key);
    }
  }
  return lines;
}

LaunchLog LaunchLog::read(const std::filesystem::path& folder) {
  LaunchLog log;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      std::istringstream words(line);
      std::string word;
      Sum sum;
      std::size_t size = 0;
      words >> word >> sum.count >> size;
      while (words && sum.values.size() < size) words >> sum.values.emplace_back();
      const auto seen = from_name<Seen>(word);
      const std::size_t bar = line.find('|');
      if (!words || !seen || bar == std::string::npos || file.eof()) {
        throw Unavailable("a log of the counts is cut short. Check that $TMPDIR has room");
      }
      log.add(*seen, std::string_view(line).substr(bar + 1), sum);
    }
  }
  return log;
}

}  // namespace peakbench::counters::cupti
