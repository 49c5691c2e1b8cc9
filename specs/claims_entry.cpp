#include "specs/claims_entry.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/errors.h"

namespace peakbench::specs {
namespace {

// A smaller number without a unit cannot be meant as operations per second.
constexpr double least_bare_rate = 1e6;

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

}  // namespace

Entry entry_of(const SheetLine& line) {
  Entry entry;
  for (const std::string& cell : line.cells) {
    std::vector<TypedFigure> figures = read_figures(cell);
    if (figures.empty()) entry.words += cell + " ";
    if (!figures.empty()) entry.figures.push_back(std::move(figures));
  }
  return entry;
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

}  // namespace peakbench::specs
