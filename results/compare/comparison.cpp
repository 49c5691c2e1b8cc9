#include "results/compare/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <tuple>

#include "core/row_id.h"
#include "results/compare/fleet.h"
#include "results/compare/scatter.h"

namespace peakbench::results {
namespace {

std::optional<double> relative(double reference, double value) {
  if (reference <= 0 || value <= 0) return std::nullopt;
  return value / reference - 1;
}

Change change_of(const Kind& kind, const Series& series) {
  Change change{series.key};
  for (const Reading& reading : series.readings) {
    (reading.member == 0 ? change.first_status : change.second_status) = reading.status;
    if (reading.rate > 0) (reading.member == 0 ? change.first : change.second) = reading.rate;
  }
  const Reading& first = series.readings.front();
  const Reading& second = series.readings.back();
  if (!series.failures.empty()) {
    change.trend = Trend::failed;
  } else if (series.readings.size() < 2) {
    change.trend = Trend::unmatched;
  } else if (first.status == Status::disturbed || second.status == Status::disturbed) {
    change.trend = Trend::disturbed;
  } else {
    change.shift = Shift(first, second);
    const Scatter scatter = ordinary_scatter(kind, series.key);
    const double spreads = first.spread + second.spread;
    const bool issues_differently =
        std::abs(change.shift.per_cycle.value_or(0)) > std::max(scatter.per_cycle, spreads);
    change.noise = std::max(issues_differently ? scatter.per_cycle : scatter.between_runs, spreads);
    change.trend = second.rate > first.rate ? Trend::faster : Trend::slower;
    if (std::abs(*change.shift.rate) <= *change.noise) change.trend = Trend::noise;
  }
  return change;
}

void mark_ceilings(std::vector<Range>& ranges) {
  std::map<std::tuple<std::string, std::string, Regime, Operands>, Range*> fastest;
  for (Range& range : ranges) {
    const RowId id(range.row.id);
    if (id.role() == Role::sweep || id.role() == Role::library) continue;
    Range*& best = fastest[{id.label(), range.row.scope, range.row.regime, range.row.operands}];
    if (best == nullptr || range.median > best->median) best = &range;
  }
  for (const auto& [conditions, range] : fastest) range->ceiling = true;
}

// Side by side, a change is no verdict, unless it is a gulf between two different cards.
bool two_cards(const Group& group) {
  const std::optional<std::string>& first = group.members.front().uuid;
  const std::optional<std::string>& second = group.members.back().uuid;
  return first && second && first != second;
}

// A device that was compared on a few rows only has not been shown to be sound. A ceiling counts if
// half of the group has it, so that one fuller run does not put the others in doubt.
void find_unmeasured(const Group& group, bool side_by_side, GroupResult& result) {
  // Two runs of one device may well have been given different rows.
  const std::size_t quorum =
      side_by_side && !two_cards(group) ? group.members.size() : (group.members.size() + 1) / 2;
  int ceilings = 0;
  std::vector<int> undisturbed(group.members.size());
  for (std::size_t index = 0; index < group.series.size(); ++index) {
    const std::vector<Reading>& readings = group.series[index].readings;
    if (!result.ranges[index].ceiling || readings.size() < quorum) continue;
    ++ceilings;
    for (const Reading& reading : readings) {
      if (reading.status == Status::ok) ++undisturbed[reading.member];
    }
  }
  for (std::size_t member = 0; member < undisturbed.size(); ++member) {
    Standing& standing = result.members[member].standing;
    if (standing == Standing::compared && 2 * undisturbed[member] < ceilings) {
      standing = Standing::unmeasured;
    }
  }
}

GroupResult judge_group(const Group& group, bool side_by_side, std::optional<double> tolerance) {
  GroupResult result{group.kind};
  for (const Member& member : group.members) result.members.push_back({member});
  for (const Series& series : group.series) {
    Range& range = result.ranges.emplace_back(range_of(series));
    for (const Reading& reading : series.readings) {
      Standing& standing = result.members[reading.member].standing;
      if (reading.status != Status::ok || standing == Standing::compared) continue;
      standing = range.devices > 1 ? Standing::compared : Standing::alone;
    }
    for (const auto& [member, reason] : series.failures) {
      result.members[member].findings.push_back(
          {.fault = Fault::failed, .row = series.key, .reason = reason});
    }
    if (range.devices > 1 && (!side_by_side || two_cards(group))) {
      range.tolerance = find_outliers(group.kind, series,
                                      side_by_side ? widest_tolerance : tolerance, result.members);
    }
    if (side_by_side && group.members.size() == 2) {
      result.changes.push_back(change_of(group.kind, series));
    }
  }
  mark_ceilings(result.ranges);
  find_unmeasured(group, side_by_side, result);
  return result;
}

// A GPU with missing SMs is a kind of its own, and would otherwise pass for want of peers.
void find_missing_units(std::vector<GroupResult>& groups) {
  const auto model = [](Kind kind) {
    kind.units = 0;
    return kind;
  };
  std::map<Kind, int> most_units;
  for (const GroupResult& group : groups) {
    int& most = most_units[model(group.kind)];
    most = std::max(most, group.kind.units);
  }
  for (GroupResult& group : groups) {
    const int most = most_units[model(group.kind)];
    if (!group.kind.gpu || group.kind.mig || group.kind.units == most) continue;
    const std::string reason =
        fmt::format("{} SMs, where others of its name have {}", group.kind.units, most);
    for (MemberResult& member : group.members) {
      member.findings.push_back({.fault = Fault::missing_units, .reason = reason});
    }
  }
}

// A sweep row repeats what the ceilings say, so it comes after them.
void rank_findings(MemberResult& member) {
  if (!member.findings.empty()) member.standing = Standing::outlier;
  std::ranges::stable_sort(member.findings, {}, [](const Finding& finding) {
    return std::tuple(finding.fault, finding.row && finding.row->id.starts_with("sweep."),
                      -std::round(100 * std::abs(finding.shift.rate.value_or(0))));
  });
}

Conclusion conclude(const Comparison& comparison) {
  if (comparison.count(Standing::outlier) > 0) return Conclusion::outliers;
  if (!comparison.damaged.empty()) return Conclusion::damaged;
  const auto any = [&](bool gpu, Standing standing) {
    return std::ranges::any_of(comparison.groups, [&](const GroupResult& group) {
      return group.kind.gpu == gpu &&
             std::ranges::contains(group.members, standing, &MemberResult::standing);
    });
  };
  // A GPU server's CPU is often a noisy guest, which is named but decides nothing.
  const bool cpus_told = any(false, Standing::compared) && !any(false, Standing::unmeasured);
  const bool all_told =
      !any(true, Standing::unmeasured) && (any(true, Standing::compared) || cpus_told);
  return all_told ? Conclusion::passed : Conclusion::undecided;
}

}  // namespace

Shift::Shift(const Reading& reference, const Reading& reading)
    : rate(relative(reference.rate, reading.rate)),
      clock(relative(reference.clock_hz, reading.clock_hz)),
      per_cycle(relative(reference.per_cycle, reading.per_cycle)) {
  if (!rate || !clock || !per_cycle) return;
  const double rest = (1 + *rate) / ((1 + *clock) * (1 + *per_cycle)) - 1;
  if (std::abs(rest) > 0.02) busy = rest;
}

std::size_t Comparison::count(Standing standing) const {
  std::size_t total = 0;
  for (const GroupResult& group : groups) {
    total += std::ranges::count(group.members, standing, &MemberResult::standing);
  }
  return total;
}

Comparison compare(const Population& population, std::optional<double> tolerance) {
  const auto is_fleet = [](const Group& group) { return group.members.size() > 2; };
  Comparison comparison{.runs = population.runs(),
                        .side_by_side = population.runs() <= 2 && !tolerance &&
                                        std::ranges::none_of(population.groups(), is_fleet),
                        .damaged = population.damaged};
  for (const Group& group : population.groups()) {
    comparison.groups.push_back(judge_group(group, comparison.side_by_side, tolerance));
  }
  find_missing_units(comparison.groups);
  for (GroupResult& group : comparison.groups) std::ranges::for_each(group.members, rank_findings);
  comparison.conclusion = conclude(comparison);
  return comparison;
}

}  // namespace peakbench::results
