#include "cli/console.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "core/os/file.h"
#include "core/text.h"

namespace peakbench::cli {
namespace {

constexpr const char* erase_line = "\r\033[K";

std::string_view environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

bool understands_escapes(int descriptor) {
  return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

}  // namespace

void print(const results::Document& document) {
  const bool colour = understands_escapes(STDOUT_FILENO) && environment("NO_COLOR").empty();
  write_standard_output(results::to_terminal(document, colour));
}

void complain(std::string_view message) {
  std::fputs(fmt::format("peakbench: {}\n", printable(shortened(message, 2000))).c_str(), stderr);
}

void make_room_for_progress() {
  if (understands_escapes(STDERR_FILENO)) std::fputc('\n', stderr);
}

ProgressLine::ProgressLine() : shown_(understands_escapes(STDERR_FILENO)) {}

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs(erase_line, stderr);
}

void ProgressLine::operator()(const std::string& what, std::size_t done, std::size_t total) const {
  (*this)(fmt::format("[{}/{}] {}", done + 1, total, what));
}

void ProgressLine::operator()(const std::string& what) const {
  if (!shown_) return;
  // A line that wraps cannot be erased.
  winsize window{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 4;
  const std::string line = shortened(printable(what), known ? window.ws_col - 4 : 76);
  std::fputs((erase_line + line).c_str(), stderr);
}

}  // namespace peakbench::cli
