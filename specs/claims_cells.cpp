#include "specs/claims_cells.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"

namespace peakbench::specs {
namespace {

// Cuts `text` at the separators that are outside quotes. A quote counts only at the start of a
// cell, so that 3.5" is plain text.
std::vector<std::string_view> cut(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  bool quoted = false;
  bool may_open = true;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' && (quoted || may_open)) {
      quoted = !quoted;
      may_open = true;
    } else if (!quoted && letter != ' ') {
      may_open = std::string_view(",;\t\r\n").find(letter) != std::string_view::npos;
      if (separators.find(letter) == std::string_view::npos) continue;
      pieces.push_back(text.substr(start, at - start));
      start = at + 1;
    }
  }
  pieces.push_back(text.substr(start));
  return pieces;
}

SheetLine split_line(std::string_view text, int number) {
  SheetLine line{.number = number, .text = std::string(trimmed(text))};
  // A tab after a comma only lines the columns up.
  const bool tabs = line.text.find(",\t") == std::string::npos;
  const std::string_view separators = tabs ? ";\t" : ";";
  line.commas = cut(line.text, separators).size() == 1;
  for (const std::string_view cell : cut(text, line.commas ? "," : separators)) {
    std::string words(cell);
    if (trimmed(cell).starts_with('"') && std::ranges::count(cell, '"') % 2 != 0) {
      throw BadInput(fmt::format("line {}: a quote is never closed. Close or remove it.", number));
    }
    std::erase(words, '"');
    line.columns.emplace_back(trimmed(words));
    if (!trimmed(words).empty()) line.cells.emplace_back(trimmed(words));
  }
  return line;
}

}  // namespace

std::vector<SheetLine> split_sheet(std::string_view text, std::size_t max_lines) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (text.find('\0') != std::string_view::npos) {
    throw BadInput("line 1: this is not UTF-8 text. Save the sheet as \"CSV UTF-8\".");
  }
  const char newline = text.find('\n') != std::string_view::npos ? '\n' : '\r';
  std::vector<SheetLine> lines;
  int number = 1;
  for (const std::string_view piece : cut(text, {&newline, 1})) {
    if (piece.size() > max_sheet_line_bytes || lines.size() > max_lines) {
      throw BadInput(
          fmt::format("line {}: a sheet may have {} lines of {} bytes. Is it the right file?",
                      number, max_lines, max_sheet_line_bytes));
    }
    if (SheetLine line = split_line(piece, number); !line.cells.empty()) lines.push_back(line);
    number += 1 + static_cast<int>(std::ranges::count(piece, newline));
  }
  return lines;
}

}  // namespace peakbench::specs
