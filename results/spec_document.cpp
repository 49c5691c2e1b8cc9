#include "results/spec_document.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "core/units.h"
#include "results/tables/claim_text.h"

namespace peakbench::results {
namespace {

using specs::Figure;
using specs::Product;

std::string units_words(const Product& product) {
  return counted(static_cast<std::size_t>(product.units), product.is_gpu() ? "SM" : "core");
}

// "240 lanes x 3 x 1.296 GHz = 933.1 GFLOP/s".
std::string arithmetic(const Product& product, const Figure& figure, const Claim& claim) {
  const std::optional<double> rate = specs::recomputed(claim);
  if (!rate) return "";
  const double per_cycle = *claim.per_cycle * product.units / figure.lanes.value_or(product.units);
  const Prefix prefix = prefix_for(*rate);
  return fmt::format("{} x {} x {} GHz = {} {}{}",
                     figure.lanes ? fmt::format("{} lanes", *figure.lanes) : units_words(product),
                     format_exact(per_cycle), format_exact(*claim.clock_hz / 1e9),
                     format_exact(*rate / prefix.factor, 4), prefix.symbol, claim.unit);
}

Line line_of(const Product& product, const Figure& figure, const Claim& claim) {
  Line line{.cells = {{claim.label}, {claim_words(claim)}, {arithmetic(product, figure, claim)}}};
  if (!claim.type) line.cells.back().words = "the pins' rate, which no load reaches";
  if (const auto rate = specs::recomputed(claim); rate && !specs::closes(claim)) {
    line.remarks.push_back({fmt::format("The arithmetic does not close: the claim is {:+.1f}% off.",
                                        ((*claim.rate / *rate) - 1) * 100),
                            Tone::caution});
  }
  if (claim.note) line.remarks.push_back({*claim.note, Tone::faint});
  return line;
}

}  // namespace

Document describe(const Product& product) {
  Document page;
  page.heading(fmt::format("{}  {}, {}", product.key, product.title, units_words(product)));
  Table table{.columns = {{"", Align::left},
                          {"claim"},
                          {"units x operations per cycle x clock", Align::left}}};
  std::vector<Claim> claims;
  for (const Figure& figure : product.figures) {
    const Claim& claim = claims.emplace_back(specs::claim_of(product, figure));
    table.lines.push_back(line_of(product, figure, claim));
  }
  page.table(table);
  for (const std::string& note : product.notes) page.paragraph(note);
  if (std::ranges::any_of(claims, &Claim::sparse)) {
    page.paragraph(
        "A sparse figure needs two zeros in every four elements of one matrix, and counts the "
        "skipped zeros as work. The other figures are dense.");
  }
  if (product.nominal_clock) {
    page.paragraph("This is the base clock. Wide vectors may run below it, or above.");
  }
  explain_derived(page, claims);
  add_sources(page, claims);
  return page;
}

Document describe_products() {
  Document page;
  for (const bool gpus : {true, false}) {
    Table table{.columns = {{"name", Align::left}, {"part", Align::left}, {"units"}, {"FP32"}}};
    for (const Product& product : specs::products()) {
      if (product.is_gpu() != gpus) continue;
      const auto fp32 = std::ranges::find_if(
          product.figures, [](const Figure& figure) { return figure.work.ends_with(".fp32"); });
      table.lines.push_back({.cells = {{product.key},
                                       {product.title},
                                       {units_words(product)},
                                       {claim_words(specs::claim_of(product, *fp32))}}});
    }
    page.heading(gpus ? "GPUs" : "CPUs");
    page.table(table);
  }
  page.paragraph("`peakbench spec NAME` takes a part's claims apart. (d) marks a derived figure.",
                 Tone::faint);
  return page;
}

}  // namespace peakbench::results
