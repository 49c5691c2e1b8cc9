// One process's log, and its file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

#include "counters/cupti/launch_log.h"

namespace peakbench::counters::cupti {

// Any thread may use it.
class LogFile {
 public:
  explicit LogFile(const std::filesystem::path& folder);  // throws std::system_error

  void add(Seen seen, std::string_view key, const Sum& sum = {.count = 1});

  // Writes what is new. The file is open only meanwhile: a program may close any descriptor.
  void save();

 private:
  std::mutex mutex_;
  std::string path_;
  LaunchLog saved_;
  LaunchLog new_;
  std::size_t appended_bytes_ = 0;
};

}  // namespace peakbench::counters::cupti
