#include "specs/claims_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/errors.h"
#include "core/text.h"
#include "specs/claims_cells.h"
#include "specs/claims_entry.h"
#include "specs/claims_prose.h"

namespace peakbench::specs {
namespace {

Context context_of(const std::vector<SheetLine>& lines) {
  Context context;
  for (const SheetLine& line : lines) {
    const Entry entry = entry_of(line);
    const std::string words = lower_case(entry.words);
    if (words.starts_with('*') && words.contains("spars")) {
      context.footnote_is_sparse = !words.contains("without spars") || words.contains("with spars");
    }
    if (entry.figures.empty()) {
      if (!context.heading_unit) context.heading_unit = find_rate_unit(words);
      continue;
    }
    const std::string& digits = entry.figures.back().front().digits;
    const bool point = read_number(digits, '.').has_value();
    if (point != read_number(digits, ',').has_value()) {
      context.decimal_marks.insert(point ? '.' : ',');
    }
  }
  return context;
}

// As in "FP32 67", but not in a footnote or a title that ends with its year.
bool ends_in_figure(const std::string& cell) {
  const std::vector<std::string> words = split(cell, " :=");
  if (words.size() < 2 || cell.starts_with('*')) return false;
  const std::vector<TypedFigure> figures = read_figures(words.back());
  if (figures.empty()) return false;
  const bool year = words.size() > 2 && words.back().size() == 4 && words.back().starts_with("20");
  return !year && (figures.front().rest.empty() || figures.front().prefix_only);
}

// Such as "FP4,N/A", or a title that names a type but no rate.
bool has_no_figure(const SheetLine& line) {
  if (line.cells.size() > 1) {
    const std::set<std::string> none{"n/a", "na", "-", "--", "none", "no", "\u2013", "\u2014"};
    return none.contains(lower_case(line.cells[1]));
  }
  const std::string& cell = line.cells.front();
  if (ends_in_figure(cell) || (is_bare_label(cell) && !cell.starts_with('*'))) return false;
  return std::ranges::all_of(split(cell, " "),
                             [](const std::string& word) { return read_figures(word).empty(); }) ||
         !find_rate_unit(line.text);
}

// Nothing for a line that plainly states no rate to check, such as a title or a memory size.
std::vector<StatedClaim> read_line(const SheetLine& line, const Context& context) {
  Entry entry = entry_of(line);
  const std::optional<Subject> subject =
      read_label(entry.figures.empty() ? line.cells.front() : entry.words);
  const std::optional<RateUnit> unit = find_rate_unit(line.text);
  const std::string words = lower_case(entry.words);
  if (words.contains(" cores") && !unit) return {};
  if (!subject) {
    const bool arithmetic = unit ? !unit->bytes : resembles_type(words);
    if (!arithmetic || entry.figures.empty() || words.contains("rt core")) return {};
    throw BadInput("the label names no number type. Start it with one, such as FP64 or INT8");
  }
  if (subject->units == Units::memory && (!unit || counts_bits(line.text)) &&
      !words.contains("bandwidth")) {
    return {};
  }
  if (!entry.figures.empty()) return claims_of(*subject, entry, line, context);
  if (has_no_figure(line)) return {};
  throw BadInput("it has no figure in a cell of its own. Write it like FP64,34 TFLOPS");
}

}  // namespace

Sheet parse_sheet(std::string_view text, const std::string& name) {
  std::vector<SheetLine> lines;
  try {
    lines = split_sheet(text);
    split_prose(lines);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}, {}", name, error.what()));
  }
  const Context context = context_of(lines);
  Sheet sheet;
  for (const SheetLine& line : lines) {
    const std::string place = fmt::format("{}, line {}", name, line.number);
    std::vector<StatedClaim> claims;
    try {
      claims = read_line(line, context);
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{} ({}): {}.", place, shortened(line.text), error.what()));
    }
    if (claims.empty()) {
      sheet.notes.push_back(fmt::format("line {} ({})", line.number, shortened(line.text)));
    }
    for (const StatedClaim& claim : claims) sheet.claims.emplace_back(claim).source = place;
  }
  return sheet;
}

std::vector<StatedClaim> parse_claim(const std::string& text) {
  const std::string source = "--claim " + shortened(text);
  const std::size_t mark = text.rfind('=');
  try {
    if (mark == std::string::npos || text.size() > max_sheet_line_bytes) {
      throw BadInput("write it as LABEL=FIGURE, such as fp64=2.3T");
    }
    const SheetLine line{
        .text = text, .cells = {text.substr(0, mark), text.substr(mark + 1)}, .commas = true};
    const std::optional<Subject> subject = read_label(line.cells.front());
    if (!subject) throw BadInput("the label must name a type, such as fp64 or int8, or memory");
    Entry entry = entry_of(line);
    if (entry.figures.empty()) throw BadInput("the figure must be a rate above zero, like 2.3T");
    std::vector<StatedClaim> claims = claims_of(*subject, entry, line, {});
    for (StatedClaim& claim : claims) claim.source = source;
    return claims;
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: {}.", source, error.what()));
  }
}

}  // namespace peakbench::specs
