#include "core/os/file_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "core/errors.h"
#include "core/os/interrupt.h"

namespace peakbench {

// The file is never written or removed: a waiter would be left holding one that has no name.
FileLock::FileLock(const std::filesystem::path& path, const std::function<void()>& on_wait)
    : file_(open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  const auto failure = [&](const std::string& cause = std::generic_category().message(errno)) {
    return Unavailable(fmt::format("cannot lock {}: {}.", path.string(), cause));
  };
  struct stat status{};
  if (file_.get() < 0 || fstat(file_.get(), &status) != 0) throw failure();
  // Whoever can open the file can hold it for ever.
  if (!S_ISREG(status.st_mode) || status.st_uid != geteuid() ||
      (status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    throw failure("it is not a private file of this user");
  }
  for (bool first = true; flock(file_.get(), LOCK_EX | LOCK_NB) != 0; first = false) {
    if (errno != EWOULDBLOCK) throw failure();
    if (first) on_wait();
    // Rarely, because this CPU may be one that the holder is measuring.
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    throw_if_interrupted();
  }
}

}  // namespace peakbench
