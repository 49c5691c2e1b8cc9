// The lines and cells of a sheet, as spreadsheets save them and people type them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace peakbench::specs {

inline constexpr std::size_t max_sheet_lines = 500;  // that are not blank
inline constexpr std::size_t max_sheet_line_bytes = 1000;

struct SheetLine {
  int number = 0;
  std::string text;                  // as it was typed, for messages
  std::vector<std::string> cells;    // trimmed, and without the empty ones
  std::vector<std::string> columns;  // with the empty ones, so that they line up with a header
  bool commas = false;               // commas separate its cells
};

// Leaves out blank lines. A line's cells are separated by tabs or semicolons if it has any outside
// quotes, and else by commas, as they also are if the line then matches most others. Throws
// BadInput, with the line's number first.
std::vector<SheetLine> split_sheet(std::string_view text, std::size_t max_lines = max_sheet_lines);

}  // namespace peakbench::specs
