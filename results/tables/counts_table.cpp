// Declared operations beside counted ones.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/text.h"
#include "core/units.h"
#include "results/tables/cells.h"
#include "results/tables/tables.h"

namespace peakbench::results {
namespace {

Text whole(double count) { return {fmt::format("{:.0f}", count)}; }

// A line for each kernel: rows that differ only in scope or conditions share a count.
std::vector<const Row*> counted_kernels(const DeviceRecord& device) {
  std::vector<const Row*> rows;
  std::set<std::pair<std::string, double>> seen;
  for (const Row& row : device.rows) {
    if (row.counted && seen.emplace(row.id, row.counted->declared).second) rows.push_back(&row);
  }
  return rows;
}

}  // namespace

Text counted_cell(const Row& row) {
  if (!row.counted) return row.uncounted ? Text{"no", Tone::caution} : Text{};
  const Counted& count = *row.counted;
  const Tone tone = count.agrees ? Tone::good : Tone::bad;
  if (count.corrected == count.declared) return {count.agrees ? "exact" : "in error", tone};
  const double percent = 100 * (count.corrected / count.declared - 1);
  return {fmt::format("{}{}%", percent < 0 ? '-' : '+', format_exact(std::abs(percent), 2)), tone};
}

void add_counts(Document& page, const DeviceRecord& device) {
  const std::vector<const Row*> rows = counted_kernels(device);
  const bool one_source = std::ranges::all_of(
      rows, [&](const Row* row) { return row->counted->source == rows.front()->counted->source; });
  Table table{.columns = {{"row", Align::left},
                          {"declared"},
                          {"raw count"},
                          {"correction", Align::left},
                          {"corrected"},
                          {"difference", Align::left},
                          {"source", Align::left}}};
  for (const Row* row : rows) {
    const Counted& count = *row->counted;
    table.lines.push_back({.cells = {{row->id},
                                     whole(count.declared),
                                     whole(count.raw),
                                     {count.correction.value_or("")},
                                     whole(count.corrected),
                                     counted_cell(*row),
                                     {one_source ? "" : count.source}}});
  }
  page.table(table);
  if (rows.empty()) return;
  page.paragraph("A bare factor is the elements in one count, such as a vector's lanes.",
                 Tone::faint);
}

void add_count_summary(Document& page, const DeviceRecord& device) {
  const std::vector<const Row*> rows = counted_kernels(device);
  if (!rows.empty()) {
    const auto agreeing =
        std::ranges::count_if(rows, [](const Row* row) { return row->counted->agrees; });
    page.paragraph(fmt::format("The count agrees with the declared operations for {} of {}.",
                               agreeing, counted(rows.size(), "kernel")),
                   agreeing == std::ssize(rows) ? Tone::good : Tone::bad);
  }
  // A row that was only to be counted is reported as skipped instead.
  std::map<std::string, std::set<std::string>> ids_by_reason;
  for (const Row& row : device.rows) {
    if (row.uncounted && row.rate) ids_by_reason[*row.uncounted].insert(row.id);
  }
  for (const auto& [reason, ids] : ids_by_reason) {
    const std::string which = ids.size() == 1 ? *ids.begin() : counted(ids.size(), "kernel");
    page.paragraph(sentence(fmt::format("Unverified ({}): {}", which, reason)), Tone::caution);
  }
}

}  // namespace peakbench::results
