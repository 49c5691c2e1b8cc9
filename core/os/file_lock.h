// A lock among one user's processes, which the kernel releases however its holder ends.
#pragma once

#include <filesystem>
#include <functional>

#include "core/os/descriptor.h"

namespace peakbench {

class FileLock {
 public:
  // Waits for the lock, after one call of `on_wait` if another process holds it. Throws
  // Interrupted, and Unavailable if the path is anything but a private file of this user.
  FileLock(const std::filesystem::path& path, const std::function<void()>& on_wait);

 private:
  Descriptor file_;
};

}  // namespace peakbench
