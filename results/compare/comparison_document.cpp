#include "results/compare/comparison_document.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/row_id.h"
#include "core/statistics.h"
#include "core/text.h"
#include "core/units.h"
#include "results/compare/pair_tables.h"
#include "results/compare/words.h"

namespace peakbench::results {
namespace {

constexpr std::size_t gravest_findings = 3;
constexpr std::size_t named_lone_devices = 10;

void add_ranges(Document& page, const GroupResult& group, View view) {
  page.heading(fmt::format("{} x {}", group.members.size(), kind_words(group.kind)));
  Table table{{{"", Align::left}, {"median"}, {"lowest"}, {"highest"}, {"devices"}, {"disturbed"}}};
  std::set<double> tolerances;
  for (const Range& range : group.ranges) {
    if (range.tolerance) tolerances.insert(*range.tolerance);
    if (view == View::ceilings && !range.ceiling) continue;
    const auto rate = [&](std::optional<double> value) {
      return Text{value ? format_rate(*value, range.row.unit) : ""};
    };
    const std::string title = view == View::rows ? range.row.id : RowId(range.row.id).label();
    table.lines.push_back({{{row_words(title, range.row)},
                            rate(range.median),
                            rate(range.lowest),
                            rate(range.highest),
                            {std::to_string(range.devices)},
                            {range.disturbed > 0 ? std::to_string(range.disturbed) : ""}}});
  }
  page.table(table);
  if (tolerances.empty()) return;
  const std::string least = format_share(*tolerances.begin());
  const std::string most = format_share(*tolerances.rbegin());
  page.paragraph(fmt::format("A device may trail the middle one by {}. --tolerance changes that.",
                             least == most ? least : least + " to " + most + ", by row"));
}

// A card that is gone has no rows to be slow in. It is no outlier, as hosts may differ by design.
void add_missing_cards(Document& page, const GroupResult& group) {
  if (!group.kind.gpu) return;
  std::map<std::string, std::set<std::string>> cards;
  for (const MemberResult& one : group.members) {
    cards[one.member.host].insert(one.member.uuid.value_or(one.member.device));
  }
  std::vector<double> counts;
  counts.reserve(cards.size());
  for (const auto& [host, own] : cards) counts.push_back(static_cast<double>(own.size()));
  const double usual = std::floor(median(counts));
  std::vector<std::string> hosts;
  for (const auto& [host, own] : cards) {
    if (static_cast<double>(own.size()) < usual) hosts.push_back(host);
  }
  if (hosts.empty()) return;
  page.paragraph(fmt::format("Fewer than the usual {} of these are in {}. `peakbench check "
                             "--expect` holds a host to a number.",
                             usual, shortened(listed(hosts), 400)),
                 Tone::caution);
}

void add_outlier(Document& page, const MemberResult& outlier, View view) {
  const Member& member = outlier.member;
  page.heading("Outlier: " + member_words(member));
  if (member.power_limit_w && member.power_limit_w < member.default_power_limit_w) {
    page.paragraph(fmt::format("Its power limit is lowered from {:.0f} W to {:.0f} W.",
                               *member.default_power_limit_w, *member.power_limit_w));
  }
  const std::size_t all = outlier.findings.size();
  const std::size_t shown = view == View::rows ? all : std::min(all, gravest_findings);
  for (std::size_t index = 0; index < shown; ++index) {
    page.paragraph(finding_words(outlier.findings[index]), Tone::bad);
  }
  if (shown < all) {
    page.paragraph(fmt::format("And {}, which --all lists.", counted(all - shown, "more row")));
  }
  if (outlier.findings.back().fault == Fault::fast) {
    page.paragraph("It is far ahead of the middle of its kind, so the others may be at fault.");
  }
}

// The two groups to show side by side: the only GPUs, or the only CPUs, and unlike.
std::vector<const GroupResult*> unlike_pair(const Comparison& comparison, bool gpu) {
  std::vector<const GroupResult*> lone;
  for (const GroupResult& group : comparison.groups) {
    if (group.kind.gpu == gpu && group.members.size() == 1) lone.push_back(&group);
  }
  if (!comparison.side_by_side || lone.size() != 2) lone.clear();
  return lone;
}

void add_left_out(Document& page, const Comparison& comparison, View view) {
  std::vector<Text> lines;
  lines.reserve(comparison.damaged.size());
  for (const std::string& problem : comparison.damaged) lines.push_back({problem, Tone::bad});
  std::size_t alone = 0;
  for (const GroupResult& group : comparison.groups) {
    for (const MemberResult& result : group.members) {
      const std::string who = member_words(result.member);
      if (result.standing == Standing::unmeasured) {
        lines.push_back({who + ": most of its ceilings are disturbed or missing. Measure it again.",
                         Tone::caution});
      }
      if (result.standing != Standing::alone) continue;
      if (++alone > named_lone_devices && view == View::ceilings) continue;
      lines.push_back({group.members.size() == 1
                           ? fmt::format("{}: the only {}.", who, kind_words(group.kind))
                           : who + ": no like device has its rows undisturbed, with the same "
                                   "regime and operands."});
    }
  }
  if (alone > named_lone_devices && view == View::ceilings) {
    lines.push_back({fmt::format("And {} more, which --all lists.", alone - named_lone_devices)});
  }
  if (!lines.empty()) page.heading("Not compared");
  for (const Text& line : lines) page.paragraph(line.words, line.tone);
}

}  // namespace

Document describe(const Comparison& comparison, View view) {
  Document page;
  for (const GroupResult& group : comparison.groups) {
    if (group.members.size() < 2) continue;
    if (comparison.side_by_side) {
      add_changes(page, group);
    } else {
      add_ranges(page, group, view);
      add_missing_cards(page, group);
    }
  }
  for (const bool gpu : {false, true}) {
    const std::vector<const GroupResult*> pair = unlike_pair(comparison, gpu);
    if (!pair.empty()) add_unlike_pair(page, *pair.front(), *pair.back());
  }
  add_left_out(page, comparison, view);
  for (const GroupResult& group : comparison.groups) {
    for (const MemberResult& member : group.members) {
      if (member.standing == Standing::outlier) add_outlier(page, member, view);
    }
  }
  page.heading(conclusion_words(comparison));
  if (comparison.runs == 1 && comparison.conclusion == Conclusion::undecided) {
    page.paragraph(
        "Give more runs, or hold this one against its claims with `peakbench check --from`.");
  }
  return page;
}

}  // namespace peakbench::results
