// The terminal: documents on standard output; messages and progress on standard error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "results/document.h"

namespace peakbench::cli {

// In colour on a terminal, unless NO_COLOR is set.
void print(const results::Document& document);

// One line, after the program's name. Only for a terminal is it wrapped.
void complain(std::string_view message);

// Call it after another program's output, whose unfinished last line progress would erase.
void make_room_for_progress();

// A line that rewrites itself, on a terminal only, and is gone afterwards.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void operator()(const std::string& what) const;
  void operator()(const std::string& what, std::size_t done, std::size_t total) const;

 private:
  bool shown_;
};

}  // namespace peakbench::cli
