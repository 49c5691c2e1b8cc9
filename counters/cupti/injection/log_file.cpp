#include "counters/cupti/injection/log_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <utility>

namespace peakbench::counters::cupti {
namespace {

constexpr std::size_t most_appended_bytes = 16U << 20U;

}  // namespace

LogFile::LogFile(const std::filesystem::path& folder) : path_(folder / "XXXXXX") {
  const int descriptor = mkstemp(path_.data());
  if (descriptor < 0) throw std::system_error(errno, std::generic_category(), path_);
  close(descriptor);
}

void LogFile::add(Seen seen, std::string_view key, const Sum& sum) {
  const std::scoped_lock lock(mutex_);
  new_.add(seen, key, sum);
}

void LogFile::save() {
  const std::scoped_lock lock(mutex_);
  const std::string text = new_.text();
  if (text.empty()) return;
  saved_.add(std::exchange(new_, {}));
  appended_bytes_ += text.size();
  if (appended_bytes_ <= most_appended_bytes) {
    std::ofstream(path_, std::ios::app) << text;
    return;
  }
  appended_bytes_ = 0;
  std::ofstream(path_) << saved_.text();
}

}  // namespace peakbench::counters::cupti
