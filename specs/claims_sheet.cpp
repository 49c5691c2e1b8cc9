#include "specs/claims_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/errors.h"
#include "core/text.h"
#include "specs/claims_cells.h"

namespace peakbench::specs {
namespace {

// A smaller number without a unit cannot be meant as operations per second.
constexpr double least_bare_rate = 1e6;

// What one line of a sheet says about the others.
struct Context {
  std::optional<RateUnit> heading_unit;
  std::set<char> decimal_marks;
  bool footnote_is_sparse = false;
};

// A line's words, and the cells that start with a number.
struct Entry {
  std::string words;
  std::vector<std::vector<TypedFigure>> figures;
};

Entry entry_of(const SheetLine& line) {
  Entry entry;
  for (const std::string& cell : line.cells) {
    std::vector<TypedFigure> figures = read_figures(cell);
    if (figures.empty()) entry.words += cell + " ";
    if (!figures.empty()) entry.figures.push_back(std::move(figures));
  }
  return entry;
}

Context context_of(const std::vector<SheetLine>& lines) {
  Context context;
  for (const SheetLine& line : lines) {
    const Entry entry = entry_of(line);
    const std::string words = lower_case(entry.words);
    if (words.starts_with('*') && words.find("spars") != std::string::npos) {
      context.footnote_is_sparse = words.find("without spars") == std::string::npos ||
                                   words.find("with spars") != std::string::npos;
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

// The two readings of 1,979 are a thousand times apart, and often only one is a rate that such
// hardware has.
bool plausible(double rate, const Subject& subject) {
  if (subject.units == Units::memory) return rate >= 1e10 && rate <= 5e13;
  const bool narrow = subject.types.front() != "fp64" && subject.types.front() != "fp32";
  if (narrow && subject.units == Units::matrix) return rate >= 5e12 && rate <= 5e16;
  return rate >= 5e9 && rate <= (narrow ? 5e16 : 1e15);
}

double rate_of(const std::string& digits, double factor, const Subject& subject, bool commas,
               const Context& context) {
  const std::optional<double> english = read_number(digits, '.');
  const std::optional<double> continental = read_number(digits, ',');
  if (!english && !continental) throw BadInput(fmt::format("'{}' is not a number", digits));
  if (!continental || english == continental) return *english * factor;
  if (!english) return *continental * factor;
  const bool english_fits = plausible(*english * factor, subject);
  if (english_fits != plausible(*continental * factor, subject)) {
    return (english_fits ? *english : *continental) * factor;
  }
  if (context.decimal_marks == std::set{','}) return *continental * factor;
  if (context.decimal_marks == std::set{'.'} || (commas && context.decimal_marks.empty())) {
    return *english * factor;
  }
  throw BadInput(fmt::format(
      "'{}' is ambiguous: it can be {} or {}. Drop the thousands mark, or add a decimal", digits,
      *english, *continental));
}

// A figure's own unit, or the one in its label, in a cell of its own or in the heading.
std::optional<RateUnit> unit_of(const TypedFigure& figure, const Entry& entry,
                                const Context& context) {
  if (figure.unit || !figure.rest.empty()) return figure.unit;
  const std::optional<RateUnit> beside = find_rate_unit(entry.words);
  return beside ? beside : context.heading_unit;
}

// Row numbers, years and footnote numbers may stand beside the one figure.
const std::vector<TypedFigure>& only_figure(Entry& entry, const SheetLine& line) {
  const auto has_unit = [](const auto& cell) { return cell.front().unit.has_value(); };
  const bool numbered = !read_figures(line.cells.front()).empty() && entry.figures.size() > 1;
  if (numbered && !has_unit(entry.figures.front())) entry.figures.erase(entry.figures.begin());
  if (entry.figures.size() == 1) return entry.figures.front();
  if (has_unit(entry.figures.front()) && std::ranges::count_if(entry.figures, has_unit) == 1) {
    return entry.figures.front();
  }
  const bool cut_in_two = line.commas && entry.figures.front().front().rest.empty();
  throw BadInput(cut_in_two ? "it has several numbers. Put a figure that has a comma in quotes, "
                              "and keep the column of one part"
                            : "it has several figures. Keep the column of one part");
}

double checked_rate(const TypedFigure& figure, const Subject& subject, const Entry& entry,
                    bool commas, const Context& context) {
  const std::optional<RateUnit> unit = unit_of(figure, entry, context);
  const bool memory = subject.units == Units::memory;
  const char* example = memory ? "3.35 TB/s" : "34 TFLOPS";
  const double rate = rate_of(figure.digits, unit ? unit->factor : 1, subject, commas, context);
  if (!unit && (!figure.rest.empty() || rate < least_bare_rate)) {
    throw BadInput(fmt::format("the figure has no unit of a rate. Write it like {}", example));
  }
  if (unit && !figure.prefix_only && unit->bytes != memory) {
    throw BadInput(fmt::format("the unit does not fit the label. Write it like {}", example));
  }
  if (rate < 1 || !std::isfinite(rate)) throw BadInput("the figure must be a rate above zero");
  return rate;
}

std::vector<StatedClaim> claims_of(const Subject& subject, Entry& entry, const SheetLine& line,
                                   const Context& context) {
  if (subject.units == Units::memory && counts_bits(line.text)) {
    throw BadInput("the figure is in bits. Write it in bytes, like 3.35 TB/s");
  }
  const std::vector<TypedFigure>& figures = only_figure(entry, line);
  std::vector<StatedClaim> claims;
  for (const TypedFigure& figure : figures) {
    StatedClaim claim{.units = subject.units,
                      .sparsity = std::max(subject.sparsity, figure.sparsity),
                      .accumulator = subject.accumulator,
                      .rate = checked_rate(figure, subject, entry, line.commas, context)};
    if (claim.sparsity == Sparsity::footnoted && context.footnote_is_sparse) {
      claim.sparsity = Sparsity::sparse;
    }
    claims.push_back(claim);
  }
  if (claims.size() > 1) {
    if (claims.size() > 2 || subject.units == Units::memory ||
        std::abs((claims[1].rate / claims[0].rate) - 2) > 0.1) {
      throw BadInput("its figures are not a dense one and its sparse double. Keep one");
    }
    claims[0].sparsity = Sparsity::dense;
    claims[1].sparsity = Sparsity::sparse;
    claims[0].units = claims[1].units = Units::matrix;
  }
  if (subject.types.empty()) return claims;
  std::vector<StatedClaim> typed;
  for (const std::string& type : subject.types) {
    for (const StatedClaim& claim : claims) typed.emplace_back(claim).type = type;
  }
  return typed;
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
  if (words.find(" cores") != std::string::npos && !unit) return {};
  if (!subject) {
    const bool arithmetic = unit ? !unit->bytes : resembles_type(words);
    if (!arithmetic || entry.figures.empty() || words.find("rt core") != std::string::npos)
      return {};
    throw BadInput("the label names no number type. Start it with one, such as FP64 or INT8");
  }
  if (subject->units == Units::memory && (!unit || counts_bits(line.text)) &&
      words.find("bandwidth") == std::string::npos) {
    return {};
  }
  if (!entry.figures.empty()) return claims_of(*subject, entry, line, context);
  if (has_no_figure(line)) return {};
  throw BadInput("it has no figure in a cell of its own. Write it like FP64,34 TFLOPS");
}

// People who type a list part its label from its figure with a colon or an equals sign.
void split_at_colon(SheetLine& line) {
  const std::size_t mark = line.cells.front().find_last_of(":=");
  if (mark == std::string::npos || !entry_of({.cells = {line.cells.front()}}).figures.empty())
    return;
  const std::string figure = line.text.substr(line.text.find_last_of(":=") + 1);
  const std::vector<TypedFigure> figures = read_figures(figure);
  if (figures.empty() || !figures.front().unit) return;
  line.cells = {line.cells.front().substr(0, mark), figure};
}

}  // namespace

Sheet parse_sheet(std::string_view text, const std::string& name) {
  std::vector<SheetLine> lines;
  try {
    lines = split_sheet(text);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}, {}", name, error.what()));
  }
  for (SheetLine& line : lines) split_at_colon(line);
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
      sheet.notes.push_back(
          fmt::format("Not checked: {} ({}) states no rate of arithmetic or device memory.", place,
                      shortened(line.text)));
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
