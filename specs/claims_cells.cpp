#include "specs/claims_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/errors.h"
#include "core/text.h"

namespace peakbench::specs {
namespace {

// The text before the first separator that is outside quotes. A quote counts only at the start of a
// cell, so that 3.5" is plain text.
std::string_view first_piece(std::string_view text, char separator, char other_separator) {
  bool quoted = false;
  bool may_open = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' && (quoted || may_open)) {
      quoted = !quoted;
      may_open = true;
    } else if (!quoted && letter != ' ') {
      if (letter == separator || letter == other_separator) return text.substr(0, at);
      may_open =
          letter == ',' || letter == ';' || letter == '\t' || letter == '\r' || letter == '\n';
    }
  }
  return text;
}

SheetLine split_line(std::string_view text, int number, bool at_commas = false) {
  SheetLine line{.number = number, .text = std::string(trimmed(text))};
  // A tab after a comma only lines the columns up.
  const char tab = !line.text.contains(",\t") ? '\t' : ';';
  line.commas = at_commas || first_piece(line.text, ';', tab).size() == line.text.size();
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view cell = line.commas ? first_piece(text.substr(start), ',', ',')
                                              : first_piece(text.substr(start), ';', tab);
    start += cell.size() + 1;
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

// Where most lines have commas, a semicolon or a tab is plain text in a line that has their number
// of cells, unless its first comma may be a number's.
void follow_the_majority(std::vector<SheetLine>& lines) {
  const auto has_commas = [](const SheetLine& line) {
    return line.commas && line.columns.size() > 1;
  };
  const auto others = std::ranges::count(lines, false, &SheetLine::commas);
  if (std::ranges::count_if(lines, has_commas) <= others) return;
  const std::size_t usual = std::ranges::find_if(lines, has_commas)->columns.size();
  for (SheetLine& line : lines) {
    const std::size_t comma = first_piece(line.text, ',', ',').size();
    if (line.commas || comma == 0 || comma == line.text.size()) continue;
    if (line.text.substr(comma - 1, 3).find_first_not_of("0123456789,") == std::string::npos)
      continue;
    SheetLine other = split_line(line.text, line.number, true);
    if (other.columns.size() == usual) line = std::move(other);
  }
}

}  // namespace

std::vector<SheetLine> split_sheet(std::string_view text, std::size_t max_lines) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (text.contains('\0')) {
    throw BadInput("line 1: this is not UTF-8 text. Save the sheet as \"CSV UTF-8\".");
  }
  const char newline = text.contains('\n') ? '\n' : '\r';
  std::vector<SheetLine> lines;
  int number = 1;
  for (std::size_t start = 0; start < text.size();) {
    const std::string_view piece = first_piece(text.substr(start), newline, newline);
    start += piece.size() + 1;
    // A spreadsheet may save a million empty rows.
    const bool blank = piece.find_first_not_of(" \t\r,;") == std::string_view::npos;
    const bool too_long = !blank && piece.size() > max_sheet_line_bytes;
    if (!blank && !too_long) {
      if (SheetLine line = split_line(piece, number); !line.cells.empty()) {
        lines.push_back(std::move(line));
      }
    }
    if (too_long || lines.size() > max_lines) {
      throw BadInput(
          fmt::format("line {}: a sheet may have {} lines of {} bytes. Is it the right file?",
                      number, max_lines, max_sheet_line_bytes));
    }
    number += 1 + static_cast<int>(std::ranges::count(piece, newline));
  }
  follow_the_majority(lines);
  return lines;
}

}  // namespace peakbench::specs
