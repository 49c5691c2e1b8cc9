#include "results/csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <type_traits>
#include <vector>

#include "core/text.h"

namespace peakbench::results {
namespace {

std::string cell(const std::string& words) {
  std::string text = printable(words);
  if (trimmed(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  // Spreadsheets in some languages split at semicolons.
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string cell(Named auto value) { return std::string(name(value)); }

template <class Number>
  requires std::is_arithmetic_v<Number>
std::string cell(Number value) {
  return fmt::format("{}", value);
}

template <class Value>
std::string cell(const std::optional<Value>& value) {
  return value ? cell(*value) : "";
}

struct CsvLine {
  std::vector<std::string_view> headings;
  std::vector<std::string> cells;

  void add(std::string_view heading, const auto& value) {
    headings.push_back(heading);
    cells.push_back(cell(value));
  }
};

CsvLine line_of(const Run& run, const DeviceRecord& device, const Row& row) {
  const Sustained load = row.sustained.value_or(Sustained{});
  CsvLine line;
  line.add("host", run.host.name);
  line.add("device", device.id);
  line.add("name", device.name);
  line.add("id", row.id);
  line.add("scope", row.scope);
  line.add("units", row.units);
  line.add("regime", row.regime);
  line.add("operands", row.operands);
  line.add("status", row.status);
  line.add("rate", row.rate);
  line.add("unit", row.unit);
  line.add("per_cycle", row.per_cycle);
  line.add("limit_per_cycle", row.limit_per_cycle);
  line.add("clock_hz", row.clock_hz);
  line.add("spread", row.spread);
  line.add("lower_bound", row.lower_bound);
  line.add("latency_cycles", row.latency_cycles);
  line.add("working_set_bytes", row.working_set_bytes);
  line.add("intensity", row.intensity);
  line.add("sustained_seconds", row.sustained ? std::optional(load.seconds) : std::nullopt);
  line.add("power_w", load.sensors.power_w);
  line.add("temperature_c", load.sensors.temperature_c);
  line.add("rate_per_watt", load.rate_per_watt);
  line.add("throttle", fmt::format("{}", fmt::join(load.sensors.throttle, " ")));
  line.add("slowest_rate", row.slowest ? std::optional(row.slowest->rate) : std::nullopt);
  line.add("instructions", row.instructions);
  line.add("note", row.note);
  line.add("reason", row.reason);
  line.add("uuid", device.uuid);
  line.add("time", run.time);
  line.add("partial", run.partial);
  return line;
}

}  // namespace

std::string to_csv(const Run& run) {
  std::string text = fmt::format("{}\n", fmt::join(line_of(run, {}, {}).headings, ","));
  for (const DeviceRecord& device : run.devices) {
    for (const Row& row : device.rows) {
      text += fmt::format("{}\n", fmt::join(line_of(run, device, row).cells, ","));
    }
  }
  return text;
}

}  // namespace peakbench::results
