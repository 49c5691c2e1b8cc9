#include "results/compare/pair_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/row_id.h"
#include "core/text.h"
#include "core/units.h"
#include "results/compare/words.h"

namespace peakbench::results {
namespace {

void introduce(Document& page, char letter, const Member& member) {
  page.paragraph(fmt::format("{}: {}{}", letter, member_words(member),
                             member.time ? ", at " + *member.time : ""));
}

Text verdict_cell(Trend trend) {
  if (trend == Trend::noise) return {"within noise", Tone::faint};
  if (trend == Trend::faster) return {"faster", Tone::good};
  return {std::string(name(trend)), trend == Trend::failed ? Tone::bad : Tone::caution};
}

// Both rates take one prefix, and the unit a column of its own, so that a line fits a terminal.
Line change_line(const Change& change) {
  const Prefix prefix = prefix_for(std::max(change.first, change.second).value_or(0));
  const auto rate = [&](Status status, std::optional<double> value) -> Text {
    if (!value) return {std::string(name(status))};
    return {(status == Status::disturbed ? ">=" : "") + format_number(*value / prefix.factor)};
  };
  const Tone tone = change.trend == Trend::noise ? Tone::faint : Tone::plain;
  return {{{change.row.id},
           rate(change.first_status, change.first),
           rate(change.second_status, change.second),
           {std::string(prefix.symbol) + change.row.unit},
           {change_words(change.shift.rate), tone},
           {change_words(change.shift.clock), tone},
           {change_words(change.shift.per_cycle), tone},
           {change_words(change.shift.busy), tone},
           verdict_cell(change.trend)}};
}

Table& table_for(std::vector<Table>& tables, const RowKey& row) {
  const std::string title = row_words("row", row);
  const auto found = std::ranges::find(
      tables, title, [](const Table& table) { return table.columns.front().heading; });
  if (found != tables.end()) return *found;
  return tables.emplace_back(Table{{{title, Align::left},
                                    {"A"},
                                    {"B"},
                                    {"", Align::left},
                                    {"change"},
                                    {"clock"},
                                    {"per cycle"},
                                    {"busy"},
                                    {"", Align::left}}});
}

std::string ceiling_words(const Range& range) {
  return row_words(RowId(range.row.id).label(), range.row);
}

}  // namespace

void add_changes(Document& page, const GroupResult& group) {
  page.heading(kind_words(group.kind));
  introduce(page, 'A', group.members.front().member);
  introduce(page, 'B', group.members.back().member);
  std::vector<Table> tables;
  std::size_t only_first = 0;
  std::size_t only_second = 0;
  for (const Change& change : group.changes) {
    if (change.trend != Trend::unmatched) {
      table_for(tables, change.row).lines.push_back(change_line(change));
    } else {
      ++(change.first ? only_first : only_second);
    }
  }
  for (const Table& table : tables) page.table(table);
  if (only_first + only_second == 0) return;
  page.paragraph(fmt::format(
      "Not compared: {} of A and {} of B, which the other lacks with the same scope, regime and "
      "operands.",
      counted(only_first, "row"), only_second));
}

void add_unlike_pair(Document& page, const GroupResult& first, const GroupResult& second) {
  page.heading(fmt::format("Unlike devices: {} (A) and {} (B)", kind_words(first.kind),
                           kind_words(second.kind)));
  introduce(page, 'A', first.members.front().member);
  introduce(page, 'B', second.members.front().member);
  Table table{{{"", Align::left}, {"A"}, {"B"}, {"B / A"}}};
  for (const Range& left : first.ranges) {
    if (!left.ceiling || !left.median) continue;
    const std::string words = ceiling_words(left);
    const auto right = std::ranges::find_if(second.ranges, [&](const Range& range) {
      return range.ceiling && range.median && ceiling_words(range) == words;
    });
    if (right == second.ranges.end()) continue;
    table.lines.push_back({{{words},
                            {format_rate(*left.median, left.row.unit)},
                            {format_rate(*right->median, right->row.unit)},
                            {format_number(*right->median / *left.median)}}});
  }
  page.table(table);
}

}  // namespace peakbench::results
