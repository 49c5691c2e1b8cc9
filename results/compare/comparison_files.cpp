#include "results/compare/comparison_files.h"

#include <string_view>

#include "core/json_fields.h"
#include "results/csv_line.h"

namespace peakbench::results {
namespace {

constexpr int comparison_format = 1;

// Every kind of line has the same columns, and fills those that apply.
struct Entry {
  std::string_view record;
  const Kind* kind = nullptr;
  const Member* member = nullptr;
  std::optional<RowKey> row;
  std::optional<double> rate;
  std::optional<double> reference;
  Shift shift;
  const Range* range = nullptr;
  std::string_view verdict;
  std::optional<std::string> reason;

  [[nodiscard]] CsvLine line() const {
    CsvLine cells;
    const auto add = [&](std::string_view heading, const auto& whole, auto part) {
      cells.add(heading, whole ? std::make_optional((*whole).*part) : std::nullopt);
    };
    cells.add("record", std::string(record));
    add("name", kind, &Kind::name);
    add("device_units", kind, &Kind::units);
    add("host", member, &Member::host);
    add("device", member, &Member::device);
    add("uuid", member, &Member::uuid);
    add("file", member, &Member::file);
    add("id", row, &RowKey::id);
    add("scope", row, &RowKey::scope);
    add("regime", row, &RowKey::regime);
    add("operands", row, &RowKey::operands);
    add("unit", row, &RowKey::unit);
    cells.add("rate", rate);
    cells.add("reference", reference);
    cells.add("change", shift.rate);
    cells.add("clock_change", shift.clock);
    cells.add("per_cycle_change", shift.per_cycle);
    cells.add("busy_change", shift.busy);
    add("devices", range, &Range::devices);
    add("median", range, &Range::median);
    add("lowest", range, &Range::lowest);
    add("highest", range, &Range::highest);
    cells.add("verdict", std::string(verdict));
    cells.add("reason", reason);
    return cells;
  }
};

void add_group(std::string& text, const GroupResult& group) {
  const auto add = [&](Entry entry) {
    entry.kind = &group.kind;
    text += entry.line().cell_text();
  };
  for (const Change& change : group.changes) {
    add({.record = "change",
         .member = &group.members.back().member,
         .row = change.row,
         .rate = change.second,
         .reference = change.first,
         .shift = change.shift,
         .verdict = name(change.trend)});
  }
  for (const Range& range : group.ranges) {
    if (group.changes.empty()) add({.record = "range", .row = range.row, .range = &range});
  }
  for (const MemberResult& result : group.members) {
    add({.record = "device", .member = &result.member, .verdict = name(result.standing)});
    for (const Finding& finding : result.findings) {
      add({.record = "outlier",
           .member = &result.member,
           .row = finding.row,
           .rate = finding.rate,
           .reference = finding.reference,
           .shift = finding.shift,
           .verdict = name(finding.fault),
           .reason = finding.reason});
    }
  }
}

}  // namespace

std::string to_json(const Comparison& comparison) {
  json::KeyWriter keys;
  keys.required("comparison_format", comparison_format);
  Comparison::fields(comparison, keys);
  return json::dump(keys.object);
}

std::string to_csv(const Comparison& comparison) {
  std::string text = Entry().line().heading_text();
  for (const GroupResult& group : comparison.groups) add_group(text, group);
  for (const std::string& problem : comparison.damaged) {
    text += Entry{.record = "damaged", .reason = problem}.line().cell_text();
  }
  return text;
}

}  // namespace peakbench::results
