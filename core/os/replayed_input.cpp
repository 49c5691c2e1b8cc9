#include "core/os/replayed_input.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <thread>
#include <tuple>

#include "core/errors.h"
#include "core/os/stopwatch.h"

namespace peakbench {
namespace {

// A short input that is there already is copied whole, and then no run has a relay beside it.
constexpr off_t bytes_in_advance = 16 << 20;
constexpr double seconds_in_advance = 0.2;
constexpr int patience_ms = 20;

using Block = std::array<char, 65536>;

// A background job that reads its terminal is stopped.
bool in_background(int descriptor) {
  const pid_t foreground = tcgetpgrp(descriptor);
  return foreground > 0 && foreground != getpgrp();
}

}  // namespace

ReplayedInput::ReplayedInput(int source, std::filesystem::path copy)
    : source_(source),
      start_(isatty(source) != 0 ? -1 : lseek(source, 0, SEEK_CUR)),
      path_(std::move(copy)) {
  if (start_ >= 0) return;
  copy_ = Descriptor(checked(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR),
                             "cannot keep a copy of standard input"));
  open_ = true;
  if (isatty(source_) != 0) return;
  pollfd ready{.fd = source_, .events = POLLIN};
  const Stopwatch waited;
  while (open_ && copied_bytes_ < bytes_in_advance && waited.seconds() < seconds_in_advance &&
         poll(&ready, 1, patience_ms) > 0) {
    open_ = take_in();
  }
}

bool ReplayedInput::supply(const std::function<void(int)>& run) {
  if (start_ >= 0) {
    lseek(source_, start_, SEEK_SET);
    run(source_);
    return false;
  }
  if (open_) return pass_on(run);
  run(open_copy().get());
  return false;
}

// Returns whether more may come.
bool ReplayedInput::take_in() {
  Block block{};
  const ssize_t size = read(source_, block.data(), block.size());
  if (size <= 0) return size < 0 && (errno == EINTR || errno == EAGAIN);
  errno = ENOSPC;  // the cause of a short write
  if (write(copy_.get(), block.data(), static_cast<std::size_t>(size)) != size) {
    copy_error_ = errno;
    return false;
  }
  copied_bytes_ += size;
  return true;
}

bool ReplayedInput::pass_on(const std::function<void(int)>& run) {
  Pipe input;
  fcntl(input.writer.get(), F_SETFL, O_NONBLOCK);
  {
    Descriptor stop_reader;
    std::jthread thread;
    Pipe stop;  // closing it, however this block is left, ends the thread
    stop_reader = std::move(stop.reader);
    thread = std::jthread([&] { relay(input.writer, stop_reader.get()); });
    run(input.reader.get());
  }
  const bool ended_meanwhile = !std::exchange(open_, false);
  std::ignore = open_copy();
  int unread_bytes = 0;
  ioctl(input.reader.get(), FIONREAD, &unread_bytes);
  return passed_bytes_ > unread_bytes || (ended_meanwhile && passed_bytes_ == 0);
}

// The source is read only as fast as the program reads, so an endless one fills no disk.
void ReplayedInput::relay(Descriptor& program, int stop) {
  while (open_ || passed_bytes_ < copied_bytes_) {
    const bool behind = passed_bytes_ < copied_bytes_;
    std::array<pollfd, 2> awaited{
        {{.fd = stop, .events = POLLIN}, {.fd = program.get(), .events = POLLOUT}}};
    if (!behind) awaited[1] = {.fd = in_background(source_) ? -1 : source_, .events = POLLIN};
    poll(awaited.data(), awaited.size(), awaited[1].fd < 0 ? 1000 : -1);
    if (awaited[0].revents != 0) return;
    if (awaited[1].revents == 0) continue;
    if (behind) {
      Block block{};
      const auto size = static_cast<std::size_t>(
          std::max<ssize_t>(0, pread(copy_.get(), block.data(), block.size(), passed_bytes_)));
      passed_bytes_ += std::max<ssize_t>(0, write(program.get(), block.data(), size));
    } else if (!in_background(source_)) {
      open_ = take_in();
    }
  }
  program.reset();
}

Descriptor ReplayedInput::open_copy() const {
  if (copy_error_ != 0) {
    throw Unavailable(
        fmt::format("cannot keep a copy of standard input: {}. Set TMPDIR to a folder with more "
                    "room, or give the input as a file, with <.",
                    std::generic_category().message(copy_error_)));
  }
  return Descriptor(
      checked(open(path_.c_str(), O_RDONLY | O_CLOEXEC), "cannot read the copy of standard input"));
}

}  // namespace peakbench
