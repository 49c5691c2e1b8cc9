#include "results/csv_line.h"

#include <fmt/ranges.h>

#include "core/text.h"

namespace peakbench::results {

std::string CsvLine::heading_text() const { return fmt::format("{}\n", fmt::join(headings_, ",")); }

std::string CsvLine::cell_text() const { return fmt::format("{}\n", fmt::join(cells_, ",")); }

std::string CsvLine::cell(const std::string& words) {
  std::string text = printable(words);
  if (trimmed(text).find_first_of("=+-@") == 0) text.insert(text.begin(), '\'');
  // Spreadsheets in some languages split at semicolons.
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace peakbench::results
