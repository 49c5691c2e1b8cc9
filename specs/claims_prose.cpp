#include "specs/claims_prose.h"

#include <fmt/format.h>

#include <regex>

#include "core/errors.h"
#include "core/text.h"
#include "specs/claims_entry.h"

namespace peakbench::specs {
namespace {

using Cells = std::vector<std::string>;

bool split_at_colon(SheetLine& line) {
  const std::size_t mark = line.cells.front().find_last_of(":=");
  if (mark == std::string::npos || !entry_of({.cells = {line.cells.front()}}).figures.empty()) {
    return false;
  }
  const std::string figure = line.text.substr(line.text.find_last_of(":=") + 1);
  const std::vector<TypedFigure> figures = read_figures(figure);
  if (figures.empty() || !figures.front().unit) return false;
  line.cells = {line.cells.front().substr(0, mark), figure};
  return true;
}

// A cell starts at each number that a rate's unit follows, unless a bar, a slash or a bracket joins
// it to the last. A line that ends in "1,979" has its unit in the heading.
Cells cut_before_figures(const std::string& text) {
  static const std::regex figure(R"([^|/( ] +([0-9][0-9.,]*)(?= ?([A-Za-z/]+)|$))");
  Cells cells;
  std::size_t start = 0;
  for (std::sregex_iterator at(text.begin(), text.end(), figure), end; at != end; ++at) {
    if ((*at)[2].matched ? !find_rate_unit(at->str(2)) : !at->str(1).contains(',')) continue;
    const auto next = static_cast<std::size_t>(at->position(1));
    cells.emplace_back(trimmed(text.substr(start, next - start)));
    start = next;
  }
  cells.push_back(text.substr(start));
  return cells;
}

// Empty unless it is a label and figures, with no comma but between digits.
Cells cells_at_spaces(const SheetLine& line) {
  static const std::regex separator(R"("|(^|[^0-9]),|,([^0-9]|$))");
  if (!line.commas || std::regex_search(line.text, separator)) return {};
  const Cells cells = cut_before_figures(line.text);
  if (cells.size() < 2 || cells.front().contains(',')) return {};
  // In "Tensor Float 32,156 TFLOPS" the first number is the type's.
  const std::optional<Subject> alone = read_label(cells.front());
  const std::optional<Subject> up_to_comma = read_label(line.cells.front());
  return alone && (!up_to_comma || up_to_comma->types == alone->types) ? cells : Cells{};
}

}  // namespace

void split_prose(std::vector<SheetLine>& lines) {
  const SheetLine* with_own_comma = nullptr;
  bool commas_separate = false;
  for (SheetLine& line : lines) {
    if (split_at_colon(line)) continue;
    const bool has_comma = line.commas && line.cells.size() > 1;
    if (Cells cells = cells_at_spaces(line); !cells.empty()) {
      if (has_comma && with_own_comma == nullptr) with_own_comma = &line;
      line.cells = std::move(cells);
    } else {
      commas_separate |= has_comma && read_label(line.cells.front()).has_value();
    }
  }
  if (commas_separate && with_own_comma != nullptr) {
    throw BadInput(fmt::format(
        "line {} ({}): its comma may end the label, or be the figure's own. Put a space after it, "
        "or a colon before the figure.",
        with_own_comma->number, shortened(with_own_comma->text)));
  }
}

}  // namespace peakbench::specs
