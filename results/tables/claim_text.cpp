#include "results/tables/claim_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/units.h"
#include "results/check/evidence.h"
#include "results/check/gap.h"
#include "results/check/throttling.h"
#include "results/check/verdict.h"
#include "results/tables/cells.h"

namespace peakbench::results {
namespace {

constexpr double least_gap_explained = 0.03;
constexpr std::size_t gaps_explained = 2;
constexpr double full_issue = 0.97;

const char* derived_mark(const Claim& claim) { return claim.derived ? " (d)" : ""; }

std::string gap_sentence(const DeviceRecord& device, const Claim& claim, const Row& row) {
  const std::optional<Factors> factors = factors_of(claim, row);
  if (!factors || factors->units < 1 ||
      (at_power_limit(device, row) ? factors->per_cycle : factors->issue()) < full_issue) {
    return fmt::format("{}: {}.", claim.label, factor_words(device, claim, row));
  }
  const bool sustained = row.regime == Regime::sustained;
  std::optional<std::string> cause = clock_fault(device, &row);
  if (!cause && at_power_limit(device, row)) cause = throttle_words("power_cap");
  return fmt::format(
      "{} issues at its full rate; {}{} {}.", claim.label, sustained ? "under sustained load " : "",
      cause ? *cause + " holds the clock at" : "the clock is", clock_words(claim, row));
}

}  // namespace

std::string claim_words(const Claim& claim) {
  if (!claim.rate) return format_exact(claim.per_cycle.value_or(0)) + " per cycle";
  const Prefix prefix = prefix_for(*claim.rate);
  return fmt::format("{} {}{}{}", format_exact(*claim.rate / prefix.factor), prefix.symbol,
                     claim.unit, derived_mark(claim));
}

std::vector<Text> claim_cells(const DeviceRecord& device, const Row& row, bool with_figure) {
  const std::optional<Claim> claim = claim_on_row(device, row);
  if (!claim || !claim->rate) return {};
  const Prefix prefix = prefix_for(row.rate.value_or(*claim->rate));
  const std::string figure = format_number(*claim->rate / prefix.factor) + derived_mark(*claim);
  const std::optional<double> share = share_of(*claim, row);
  return {{with_figure ? figure : ""}, {share && !row.lower_bound ? format_share(*share) : ""}};
}

void explain_derived(Document& page, const std::vector<Claim>& claims) {
  if (std::ranges::any_of(claims, [](const Claim& one) { return one.derived && one.rate; })) {
    page.paragraph("(d) is derived from the vendor's other figures, and is not the vendor's word.");
  }
}

void explain_gaps(Document& page, const DeviceRecord& device) {
  std::multimap<double, std::string> by_share;
  for (const Claim& claim : device.claims) {
    const Evidence rows(device, claim);
    const Row* row = rows.held() != nullptr ? rows.held() : rows.zeros;
    if (row == nullptr || row->status != Status::ok || row->lower_bound || !claim.rate) continue;
    const double share = *share_of(claim, *row);
    if (share >= goal_of(claim, least_gap_explained)) continue;
    by_share.emplace(share, gap_sentence(device, claim, *row));
  }
  std::size_t said = 0;
  for (const auto& [share, words] : by_share) {
    if (said++ < gaps_explained) page.paragraph(words);
  }
}

void add_sources(Document& page, const std::vector<Claim>& claims) {
  std::map<std::string, std::vector<std::string>> labels;
  for (const Claim& claim : claims) labels[claim.source].push_back(claim.label);
  if (labels.empty()) return;
  page.paragraph("Source: " + claims.front().source);
  std::vector<std::string> sparse;
  for (const Claim& claim : claims) {
    if (claim.sparse) sparse.push_back(claim.label);
  }
  for (const auto& [source, own] : labels) {
    if (source == claims.front().source) continue;
    const std::string which =
        own == sparse ? "the sparse figures" : fmt::format("{}", fmt::join(own, "; "));
    page.paragraph(fmt::format("Source for {}: {}", which, source));
  }
}

}  // namespace peakbench::results
