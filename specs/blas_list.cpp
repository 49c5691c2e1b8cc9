#include "specs/blas_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"
#include "specs/blas_calls.h"
#include "specs/claims_cells.h"

namespace peakbench::specs {
namespace {

using Words = std::vector<std::string>;

bool names_routines(const std::string& heading) { return lower_case(heading) == "routine"; }
bool is_header(const SheetLine& line) { return std::ranges::any_of(line.cells, names_routines); }

Words typed_words(const SheetLine& line) {
  Words words;
  for (const std::string& piece : split(line.text.substr(0, line.text.find('#')), " \t;\"")) {
    for (const std::string& word : split(piece, ",")) {
      // The comma of 4,096 separates no arguments.
      const bool group =
          !piece.starts_with(word) && word.find_first_not_of("0123456789") == std::string::npos;
      if (group && !words.empty()) {
        words.back() += "," + word;
      } else {
        words.push_back(word);
      }
    }
  }
  return words;
}

Words table_words(const SheetLine& header, const SheetLine& line) {
  Words words(1);
  for (std::size_t i = 0; i < line.columns.size(); ++i) {
    const std::string& cell = line.columns[i];
    if (cell.empty() || cell == "-") continue;
    if (i >= header.columns.size()) {
      throw BadInput(fmt::format("'{}' has no heading. Put a cell that holds a comma in quotes.",
                                 shortened(cell)));
    }
    if (names_routines(header.columns[i])) words.front() = cell;
    if (const auto key = argument_named(header.columns[i])) words.push_back(*key + "=" + cell);
  }
  return words;
}

// Such as a spreadsheet's sum, or its units under the headings. Any other row without a routine may
// be a call that lacks one.
bool is_no_call(const SheetLine& line, const Words& words) {
  if (!words.front().empty()) return false;
  const std::string first = lower_case(line.cells.front());
  if (first.starts_with("total") || first == "sum") return true;
  if (line.text.find_first_of("0123456789") == std::string::npos) return true;
  throw BadInput("it names no routine. Fill in that cell, or remove the line.");
}

void note_unread_columns(const SheetLine& header, CallList& list) {
  Words unread = header.cells;
  std::erase_if(unread,
                [](const auto& cell) { return names_routines(cell) || argument_named(cell); });
  if (!unread.empty()) list.notes.push_back(fmt::format("Columns not read: {}.", listed(unread)));
}

CallList read_lines(std::vector<SheetLine> lines) {
  std::erase_if(lines, [](const SheetLine& line) {
    const std::string& first = line.cells.front();
    return (first.starts_with('#') || first.starts_with("sep=")) && !is_header(line);
  });
  const auto header = std::ranges::find_if(lines, is_header);
  CallList list;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line == header) note_unread_columns(*header, list);
    if (is_header(*line) && line->columns == header->columns) continue;
    const bool title = header != lines.end() && line < header &&
                       !call_named(line->text.substr(0, line->text.find_first_of(" \t,;")));
    if (title) {
      list.notes.push_back(fmt::format("Line {} is taken as a title.", line->number));
      continue;
    }
    try {
      const Words words = line > header ? table_words(*header, *line) : typed_words(*line);
      if (line > header && is_no_call(*line, words)) {
        list.notes.push_back(
            fmt::format("Line {} names no routine, and is not counted.", line->number));
      } else {
        list.calls.push_back(parse_call(words));
      }
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("line {}: {}", line->number, error.what()));
    }
  }
  if (list.calls.empty()) {
    throw BadInput("it has no calls. Write one to a line, like: dgemm m=64 n=64 k=64 repeat=10");
  }
  return list;
}

}  // namespace

CallList parse_call_list(std::string_view text, const std::string& file) {
  try {
    return read_lines(split_sheet(text, max_list_lines));
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: {}", file, error.what()));
  }
}

}  // namespace peakbench::specs
