#include "counters/cupti/injection/turn.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace peakbench::counters::cupti {
namespace {

// A process holds the first byte while it waits for the second. That tells the holder of the turn,
// and keeps it from taking the turn back at once.
enum class Byte : char { queue, turn };

flock lock_on(Byte byte, short type) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = static_cast<off_t>(byte), .l_len = 1};
}

bool set_lock(int descriptor, Byte byte, short type) {
  const flock lock = lock_on(byte, type);
  return TEMP_FAILURE_RETRY(fcntl(descriptor, F_SETLKW, &lock)) == 0;
}

}  // namespace

Turn::Turn(const std::filesystem::path& lock_file)
    : descriptor_(open(lock_file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (descriptor_ >= 0 && set_lock(descriptor_, Byte::queue, F_WRLCK) &&
      set_lock(descriptor_, Byte::turn, F_WRLCK) && set_lock(descriptor_, Byte::queue, F_UNLCK)) {
    return;
  }
  const int error = errno;
  close(descriptor_);
  throw std::system_error(error, std::generic_category(), "locking a file in $TMPDIR");
}

Turn::~Turn() { close(descriptor_); }

bool Turn::awaited() const {
  flock lock = lock_on(Byte::queue, F_WRLCK);
  return fcntl(descriptor_, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

}  // namespace peakbench::counters::cupti
