// The node's totals, and each GPU's part in them.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "results/tables/cells.h"
#include "results/tables/tables.h"

namespace peakbench::results {
namespace {

const Row* find_row(const DeviceRecord& device, const std::string& id, const std::string& scope,
                    Regime regime) {
  const auto row = std::ranges::find_if(device.rows, [&](const Row& one) {
    return one.id == id && one.scope == scope && one.regime == regime;
  });
  return row == device.rows.end() ? nullptr : &*row;
}

Text power_cell(std::optional<double> power_w) {
  return {power_w ? fmt::format("{:.0f} W", *power_w) : ""};
}

Line share_line(const DeviceRecord& device, const Row& row) {
  const Telemetry sensors = row.sustained.value_or(Sustained{}).sensors;
  const Row* alone = find_row(device, row.id, "all", Regime::sustained);
  if (alone != nullptr && conditions_words(*alone) != conditions_words(row)) alone = nullptr;
  Line line{
      .cells = {{device.id},
                rate_cell(row),
                alone != nullptr ? rate_cell(*alone) : Text{},
                clock_cell(row),
                power_cell(sensors.power_w),
                {sensors.temperature_c ? fmt::format("{:.0f} C", *sensors.temperature_c) : ""}},
      .nested = true};
  std::vector<std::string> causes;
  std::ranges::transform(sensors.throttle, std::back_inserter(causes), throttle_words);
  if (!causes.empty()) line.remarks.push_back({"held by " + listed(causes), Tone::faint});
  return line;
}

void add_total(Table& table, const Run& run, const Total& total) {
  Row sum{.status = total.status, .rate = total.rate, .unit = total.unit};
  std::string conditions;
  std::vector<Line> shares;
  for (const Share& share : total.shares) {
    const auto device = std::ranges::find(run.devices, share.device, &DeviceRecord::id);
    if (device == run.devices.end()) continue;
    const Row* row = find_row(*device, share.row, total.scope, Regime::sustained);
    if (row == nullptr) continue;
    shares.push_back(share_line(*device, *row));
    sum.lower_bound = sum.lower_bound || row->lower_bound;
    if (row->sustained) conditions = " " + conditions_words(*row);
  }
  Line line{
      .cells = {{total.name + conditions}, rate_cell(sum), {}, {}, power_cell(total.power_w)}};
  if (total.reason) line.remarks.push_back({*total.reason, Tone::caution});
  table.lines.push_back(line);
  table.lines.append_range(shares);
}

}  // namespace

void add_totals(Document& page, const Run& run) {
  if (run.totals.empty()) return;
  page.heading("node  Its GPUs, loaded at once");
  if (run.check) page.paragraph("The verdicts rest on each GPU alone, and not on these figures.");
  Table table{
      .columns = {{"", Align::left}, {"together"}, {"alone"}, {"clock"}, {"power"}, {"heat"}}};
  for (const Total& total : run.totals) add_total(table, run, total);
  page.table(table);
}

}  // namespace peakbench::results
