// A folder that only this user can enter, and that is removed with all that it holds.
#pragma once

#include <filesystem>

namespace peakbench {

class TemporaryFolder {
 public:
  // In TMPDIR, or else /tmp. Throws Unavailable.
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  // Absolute, so that it holds for a program that changes its directory.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace peakbench
