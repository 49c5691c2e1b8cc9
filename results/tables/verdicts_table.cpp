// What `check` prints.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/units.h"
#include "results/check/evidence.h"
#include "results/check/gap.h"
#include "results/tables/cells.h"
#include "results/tables/claim_text.h"
#include "results/tables/tables.h"
#include "results/tables/verdict_text.h"

namespace peakbench::results {
namespace {

constexpr double least_excess_explained = 1.1;

Tone tone_of(Verdict verdict) {
  constexpr std::array tones{Tone::good, Tone::good, Tone::bad, Tone::caution};
  return tones.at(std::to_underlying(verdict));
}

// In the claim's own unit, which the line has already named.
Text reached_cell(const Claim& claim, const Row* row) {
  const std::optional<double> share = row != nullptr ? share_of(claim, *row) : std::nullopt;
  if (!share) return {};
  const std::string figure = claim.rate ? format_number(*row->rate / prefix_for(*claim.rate).factor)
                                        : per_cycle_cell(*row, false).words;
  if (row->lower_bound) return {"at least " + figure, Tone::caution};
  const std::string words = fmt::format("{} ({})", figure, format_share(*share));
  return row->status == Status::disturbed ? Text{"at least " + words, Tone::caution} : Text{words};
}

// A CPU's sheet usually assumes the base clock, which it runs well above.
std::optional<Text> excess_remark(const Claim& claim, const Row* row) {
  const std::optional<Factors> factors = row != nullptr ? factors_of(claim, *row) : std::nullopt;
  if (!factors || claim.verdict != Verdict::met ||
      std::min(factors->clock, *share_of(claim, *row)) < least_excess_explained) {
    return std::nullopt;
  }
  return Text{fmt::format("Above the claim: the clock is {}.", clock_words(claim, *row)),
              Tone::faint};
}

Line line_of(const DeviceRecord& device, const Claim& claim, const Claim* above, bool with_reason) {
  const Evidence rows(device, claim);
  const Verdict verdict = claim.verdict.value_or(Verdict::inconclusive);
  const std::string scope = claim.scope == "core" ? ", one core" : "";
  Line line{.cells = {{claim.label + scope},
                      {claim_words(claim)},
                      reached_cell(claim, rows.burst),
                      reached_cell(claim, rows.zeros),
                      reached_cell(claim, rows.sustained),
                      rows.burst != nullptr ? counted_cell(*rows.burst) : Text{},
                      {std::string(name(verdict)), tone_of(verdict)}}};
  if (claim.note) line.remarks.push_back({*claim.note, Tone::faint});
  if (const auto excess = excess_remark(claim, rows.held())) line.remarks.push_back(*excess);
  if (claim.reason && with_reason) {
    const bool repeated = above != nullptr && above->reason == claim.reason;
    line.remarks.push_back({repeated ? "As above." : *claim.reason, Tone::faint});
  }
  return line;
}

// A user's claims each have their own line of a sheet, which would make a long list.
std::vector<Claim> with_whole_sources(std::vector<Claim> claims) {
  for (Claim& claim : claims) {
    claim.source = claim.source.starts_with("--claim")
                       ? "the command line"
                       : claim.source.substr(0, claim.source.rfind(", line "));
  }
  return claims;
}

}  // namespace

void add_verdicts(Document& page, const DeviceRecord& device, View view) {
  Table table{.columns = {{"", Align::left},
                          {"claim"},
                          {"burst"},
                          {"on zeros"},
                          {"sustained"},
                          {"counted", Align::left},
                          {"verdict", Align::left}}};
  const SharedReasons shared = view == View::rows ? SharedReasons{} : shared_reasons(device);
  const Claim* above = nullptr;
  for (const Claim& claim : device.claims) {
    const bool with_reason = !claim.verdict || !shared.verdicts.contains(*claim.verdict);
    table.lines.push_back(line_of(device, claim, above, with_reason));
    above = &claim;
  }
  page.table(table);
  for (const std::string& words : shared.sentences) page.paragraph(words);
  if (device.claims.empty()) {
    page.paragraph("Not checked: no claim applies to this device.", Tone::caution);
  } else if (std::ranges::none_of(device.claims,
                                  [](const Claim& one) { return one.rate.has_value(); })) {
    page.paragraph(
        "This CPU is unnamed, unlisted or partial, so it is held to its per-cycle limit. "
        "--claim and --sheet take your own figures.");
  }
  explain_derived(page, device.claims);
  add_sources(page, with_whole_sources(device.claims));
}

void add_conclusion(Document& page, const Check& check) {
  page.heading(fmt::format("Verdict: {}", name(check.verdict)));
  for (const Expectation& expectation : check.expectations) {
    page.paragraph(expectation.reason, tone_of(expectation.verdict));
  }
  page.paragraph(
      fmt::format("{} The tolerance is {}%.", check.reason, format_exact(check.tolerance * 100, 3)),
      tone_of(check.verdict));
  if (check.verdict == Verdict::conditional) {
    page.paragraph(
        "This is a pass: the hardware is sound, and some figures assume a clock that its power "
        "limit does not allow under load.");
  }
  for (const std::string& note : check.notes) page.paragraph(note, Tone::caution);
}

}  // namespace peakbench::results
