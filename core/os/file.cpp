#include "core/os/file.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/os/signal_guards.h"

namespace peakbench {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};
using Stream = std::unique_ptr<std::FILE, Closer>;

Stream open_stream(const fs::path& path, const char* mode) {
  return Stream(std::fopen(path.c_str(), mode));
}

std::string describe(int error) { return std::generic_category().message(error); }

// Leaves the cause in errno.
bool write_all(std::FILE* stream, std::string_view text) {
  if (stream == nullptr || std::fflush(stream) != 0) return false;
  struct stat file{};
  const bool pipe = fstat(fileno(stream), &file) == 0 && S_ISFIFO(file.st_mode);
  while (!text.empty()) {
    const ssize_t written = write(fileno(stream), text.data(), text.size());
    if (written < 0) return false;
    text.remove_prefix(static_cast<std::size_t>(written));
    // Only a signal cuts short a write to a pipe.
    if (!text.empty() && pipe && interrupted()) {
      errno = EINTR;
      return false;
    }
  }
  return true;
}

bool same_file(const struct stat& one, const struct stat& other) {
  return one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

// Such as /dev/stdout, or the file that the shell redirects to. Any number of outputs may go to
// /dev/null, so it never counts.
bool is_open_as_standard_output(const struct stat& file) {
  struct stat other{};
  if (stat("/dev/null", &other) == 0 && same_file(file, other)) return false;
  return fstat(STDOUT_FILENO, &other) == 0 && same_file(file, other);
}

// A link may point to a file that is yet to be made. The caller has ruled out a loop.
fs::path follow_links(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return fs::weakly_canonical(fs::absolute(path));
}

// A new file in the target's folder, from where a rename is atomic.
class Draft {
 public:
  explicit Draft(const fs::path& target)
      : path_(target.parent_path() / fmt::format(".peakbench-{:08x}", std::random_device{}())),
        stream_(open_stream(path_, "wxe")) {}
  Draft(const Draft&) = delete;
  Draft(Draft&&) = delete;
  Draft& operator=(const Draft&) = delete;
  Draft& operator=(Draft&&) = delete;
  ~Draft() {
    if (stream_) unlink(path_.c_str());
  }

  // Both leave the cause in errno.
  [[nodiscard]] bool write(std::string_view text) const { return write_all(stream_.get(), text); }
  [[nodiscard]] bool replace(const fs::path& target) const {
    const int descriptor = fileno(stream_.get());
    struct stat old{};
    if (stat(target.c_str(), &old) == 0) fchmod(descriptor, old.st_mode & ACCESSPERMS);
    return fsync(descriptor) == 0 && std::rename(path_.c_str(), target.c_str()) == 0;
  }

 private:
  SignalsHeld held_;  // or Ctrl-C would leave the draft behind
  fs::path path_;
  Stream stream_;
};

}  // namespace

std::string read_file(const std::string& path, std::size_t max_mib) {
  const Stream opened = path == "-" ? Stream() : open_stream(path, "re");
  std::FILE* stream = path == "-" ? stdin : opened.get();
  const auto admit = [&](std::size_t bytes) {
    if (bytes <= max_mib << 20U) return;
    throw BadInput(
        fmt::format("{}: larger than the limit of {} MiB. Is it the right file?", path, max_mib));
  };
  std::string text;
  if (struct stat file{}; stream != nullptr && fstat(fileno(stream), &file) == 0) {
    const std::size_t known = S_ISREG(file.st_mode) ? static_cast<std::size_t>(file.st_size) : 0;
    admit(known);
    text.reserve(known);
  }
  std::array<char, 65536> block{};
  while (stream != nullptr && std::feof(stream) == 0 && std::ferror(stream) == 0) {
    const std::size_t bytes = std::fread(block.data(), 1, block.size(), stream);
    admit(text.size() + bytes);
    text.append(block.data(), bytes);
  }
  if (stream == nullptr || std::ferror(stream) != 0) {
    throw BadInput(fmt::format("cannot read {}: {}.", path, describe(errno)));
  }
  return text;
}

void write_standard_output(std::string_view text) {
  const SignalsEndWaits for_a_reader;
  if (write_all(stdout, text) || errno == EPIPE) return;
  throw BadInput(fmt::format("cannot write to standard output: {}.", describe(errno)));
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
  if (path_.empty()) throw BadInput("an output's file name is empty. Give a name, or -.");
  struct stat file{};
  const bool exists = path_ != "-" && stat(path_.c_str(), &file) == 0;
  if (path_ == "-" || (exists && is_open_as_standard_output(file))) {
    kind_ = Kind::standard_output;
    return;
  }
  if (!exists && errno != ENOENT) fail(errno);
  if (path_.ends_with('/') || S_ISDIR(file.st_mode)) fail(EISDIR);
  if (exists && access(path_.c_str(), W_OK) != 0) fail(errno);
  if (exists && !S_ISREG(file.st_mode)) {
    kind_ = S_ISFIFO(file.st_mode) ? Kind::pipe : Kind::device;
    return;
  }
  target_ = follow_links(path_);
  // Writing a byte also finds a disk that is already full.
  const Draft trial(target_);
  if (!trial.write("\n")) fail(errno);
}

void OutputFile::write(std::string_view text) const {
  if (kind_ == Kind::standard_output) {
    write_standard_output(text);
  } else if (kind_ == Kind::regular) {
    const Draft draft(target_);
    if (!draft.write(text) || !draft.replace(target_)) fail(errno);
  } else {
    const SignalsEndWaits for_a_reader;
    const Stream stream = open_stream(target_, "we");
    if (!write_all(stream.get(), text) && errno != EPIPE) fail(errno);
  }
}

bool OutputFile::collides_with(const OutputFile& other) const {
  if (kind_ != other.kind_ || kind_ == Kind::device) return false;
  return kind_ == Kind::standard_output || target_ == other.target_;
}

void OutputFile::fail(int error) const {
  throw BadInput(fmt::format("cannot write {}: {}. {} another path.", path_, describe(error),
                             error == ENOENT ? "Make its folder, or choose" : "Choose"));
}

}  // namespace peakbench
