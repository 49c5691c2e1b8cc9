// Whole files: bounded reading, and writing that never leaves half of one.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace peakbench {

// A path of "-" is standard input. Throws BadInput, also for more than `max_mib`.
std::string read_file(const std::string& path, std::size_t max_mib);

// Throws BadInput, except when the reader of a pipe has left: it has all that it wanted.
void write_standard_output(std::string_view text);

// Somewhere to put a result later. A path of "-" is standard output.
class OutputFile {
 public:
  // Throws BadInput if the path cannot be written, and leaves nothing behind.
  explicit OutputFile(std::string path);

  // Replaces a regular file atomically, through any symbolic links, and keeps its permissions.
  // Devices and pipes are written in place, and Ctrl-C ends a wait for them. Throws BadInput.
  void write(std::string_view text) const;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_standard_output() const { return kind_ == Kind::standard_output; }

  // Whether one would overwrite the other, or mix with it.
  [[nodiscard]] bool collides_with(const OutputFile& other) const;

 private:
  enum class Kind : char { standard_output, device, pipe, regular };

  [[noreturn]] void fail(int error) const;

  std::string path_;
  std::filesystem::path target_;  // with links resolved
  Kind kind_ = Kind::regular;
};

}  // namespace peakbench
