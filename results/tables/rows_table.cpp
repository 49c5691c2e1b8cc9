// Every row by its id.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.h"
#include "core/units.h"
#include "results/ceilings.h"
#include "results/tables/cells.h"
#include "results/tables/tables.h"

namespace peakbench::results {
namespace {

std::vector<Text> remarks_on(const DeviceRecord& device, const Row& row) {
  std::vector<Text> remarks;
  std::vector<std::string> parts;
  parts.reserve(row.parts.size());
  for (const Part& part : row.parts) {
    parts.push_back(fmt::format("{} {}", part.name, format_rate(part.rate, part.unit)));
  }
  if (!parts.empty()) remarks.push_back({fmt::format("{}", fmt::join(parts, ", ")), Tone::faint});
  if (const auto remark = sustained_remark(device, row)) remarks.push_back(*remark);
  if (row.note) remarks.push_back({*row.note, Tone::faint});
  if (row.lower_bound) {
    remarks.push_back({"a lower bound: the chip's fastest path is not implemented", Tone::caution});
  }
  return remarks;
}

Line line_of(const DeviceRecord& device, const Row& row) {
  const std::string conditions = conditions_words(row);
  Line line{.cells = {{conditions.empty() ? row.id : row.id + " " + conditions}, rate_cell(row)}};
  if (!measured(row)) return line;
  line.cells.insert(line.cells.end(),
                    {per_cycle_cell(row),
                     clock_cell(row),
                     {row.spread ? fmt::format("{:.2f}%", *row.spread * 100) : ""},
                     {row.latency_cycles ? format_number(*row.latency_cycles, 2) + " cycles" : ""},
                     {row.working_set_bytes ? format_bytes(*row.working_set_bytes) : ""},
                     {row.intensity ? format_exact(*row.intensity, 3) : ""},
                     counted_cell(row)});
  line.remarks = remarks_on(device, row);
  return line;
}

std::string scope_heading(const DeviceRecord& device, const Row& row) {
  if (row.scope == "core") return "one core";
  const std::string units = counted(static_cast<std::size_t>(row.units), unit_noun(device));
  return row.scope == "all" ? "all: " + units : row.scope + ": " + units;
}

}  // namespace

void add_rows(Document& page, const DeviceRecord& device) {
  std::vector<std::string> scopes;
  std::vector<Table> tables;
  for (const Row& row : device.rows) {
    if (row.status == Status::skipped || row.library) continue;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(scopes, row.scope) - scopes.begin());
    if (index == scopes.size()) {
      scopes.push_back(row.scope);
      tables.push_back({.columns = {{scope_heading(device, row), Align::left},
                                    {"measured"},
                                    {fmt::format("per {} per cycle", unit_noun(device))},
                                    {"clock"},
                                    {.heading = "spread", .spare = true},
                                    {"latency"},
                                    {"size"},
                                    {"FLOP/B"},
                                    {"counted", Align::left}}});
    }
    tables[index].lines.push_back(line_of(device, row));
  }
  for (const Table& table : tables) page.table(table);
}

}  // namespace peakbench::results
