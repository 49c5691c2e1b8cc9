#include "results/document.h"

#include <algorithm>
#include <utility>

namespace peakbench::results {

Table Table::select(const std::vector<std::size_t>& indices) const {
  Table part;
  for (const std::size_t index : indices) part.columns.push_back(columns.at(index));
  for (const Line& line : lines) {
    Line& copy = part.lines.emplace_back(Line{.remarks = line.remarks, .nested = line.nested});
    for (const std::size_t index : indices) {
      copy.cells.push_back(index < line.cells.size() ? line.cells[index] : Text{});
    }
  }
  return part;
}

void Document::heading(std::string words) { blocks.emplace_back(Heading{std::move(words)}); }

void Document::paragraph(std::string words, Tone tone) {
  blocks.emplace_back(Text{std::move(words), tone});
}

void Document::table(const Table& table) {
  std::vector<std::size_t> filled;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    const auto has_text = [index](const Line& line) {
      return index < line.cells.size() && !line.cells[index].words.empty();
    };
    if (std::ranges::any_of(table.lines, has_text)) filled.push_back(index);
  }
  if (!filled.empty()) blocks.emplace_back(table.select(filled));
}

}  // namespace peakbench::results
