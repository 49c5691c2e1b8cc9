#include "cli/console.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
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

std::size_t window_columns() {
  winsize window{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 4;
  return known ? window.ws_col : 80;
}

}  // namespace

void print(const results::Document& document) {
  const bool colour = understands_escapes(STDOUT_FILENO) && environment("NO_COLOR").empty();
  write_standard_output(results::to_terminal(document, colour));
}

void complain(std::string_view message) {
  std::string text = "peakbench: " + printable(shortened(message, 2000));
  if (isatty(STDERR_FILENO) != 0) {
    const std::size_t width = std::min(window_columns(), results::terminal_columns) - 2;
    text = fmt::format("{}", fmt::join(wrapped(text, width), "\n  "));
  }
  std::fputs((text + '\n').c_str(), stderr);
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
  const std::string line = shortened(printable(what), window_columns() - 4);
  std::fputs((erase_line + line).c_str(), stderr);
}

}  // namespace peakbench::cli
