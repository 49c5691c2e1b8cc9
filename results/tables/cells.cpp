#include "results/tables/cells.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <vector>

#include "core/text.h"
#include "core/units.h"
#include "results/ceilings.h"

namespace peakbench::results {

std::string unit_noun(const DeviceRecord& device) { return device.is_gpu() ? "SM" : "core"; }

Text rate_cell(const Row& row) {
  if (row.status == Status::failed) return {"failed", Tone::bad};
  if (!measured(row)) return {"skipped"};
  const std::string rate = format_rate(*row.rate, row.unit);
  if (row.status == Status::disturbed || row.lower_bound) {
    return {"at least " + rate, Tone::caution};
  }
  return {rate};
}

Text per_cycle_cell(const Row& row, bool with_limit) {
  if (!measured(row) || !row.per_cycle) return {};
  const std::string figure = format_number(*row.per_cycle, *row.per_cycle < 9.995 ? 3 : 4);
  if (!with_limit || !row.limit_per_cycle) return {figure};
  return {fmt::format("{} of {}", figure, format_exact(*row.limit_per_cycle, 4))};
}

Text clock_cell(const Row& row) {
  if (!measured(row) || !row.clock_hz) return {};
  return {fmt::format("{:.2f} GHz", *row.clock_hz / 1e9)};
}

std::string conditions_words(const Row& row) {
  std::vector<std::string> words;
  if (row.regime == Regime::sustained) {
    words.push_back(row.sustained ? "after " + format_seconds(row.sustained->seconds)
                                  : "sustained");
  }
  if (row.operands == Operands::zero) words.emplace_back("on zeros");
  return fmt::format("{}", fmt::join(words, " "));
}

std::string throttle_words(const std::string& reason) {
  const std::map<std::string, std::string> words{
      {"power_cap", "the power limit"},     {"thermal", "thermal slowdown"},
      {"power_brake", "the power brake"},   {"hardware_slowdown", "hardware slowdown"},
      {"clock_setting", "a clock setting"}, {"sync_boost", "sync boost"}};
  return words.contains(reason) ? words.at(reason) : reason;
}

std::optional<Text> sustained_remark(const DeviceRecord& device, const Row& row) {
  if (!measured(row) || !row.sustained) return std::nullopt;
  const Telemetry& sensors = row.sustained->sensors;
  std::vector<std::string> facts;
  if (sensors.power_w) facts.push_back(fmt::format("{:.0f} W", *sensors.power_w));
  if (const auto per_watt = row.sustained->rate_per_watt) {
    facts.push_back(format_rate(*per_watt, row.unit) + " per watt");
  }
  if (sensors.temperature_c) facts.push_back(fmt::format("{:.0f} C", *sensors.temperature_c));
  std::vector<std::string> causes;
  causes.reserve(sensors.throttle.size());
  for (const std::string& reason : sensors.throttle) causes.push_back(throttle_words(reason));
  if (!causes.empty()) facts.push_back("held by " + listed(causes));
  if (row.slowest) {
    facts.push_back(fmt::format("slowest: {} {}, {}", device.is_gpu() ? "SM" : "CPU",
                                row.slowest->index, format_rate(row.slowest->rate, row.unit)));
  }
  if (facts.empty()) return std::nullopt;
  return Text{fmt::format("{}", fmt::join(facts, ", ")), Tone::faint};
}

}  // namespace peakbench::results
