#include "results/pictures/trace_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "core/units.h"
#include "results/ceilings.h"
#include "results/pictures/axes.h"
#include "results/pictures/svg.h"

namespace peakbench::results {
namespace {

constexpr double width_px = 206;
constexpr double height_px = 170;

struct Quantity {
  std::string_view title;
  std::string_view unit;
  Ink ink;
  std::optional<double> (*read)(const TracePoint&);
  std::optional<double> reference;  // drawn as a dashed line
  std::string_view reference_name;
};

std::optional<std::string> chart(const std::vector<TracePoint>& trace, const Quantity& quantity) {
  std::vector<Spot> values;
  for (const TracePoint& point : trace) {
    const std::optional<double> value = quantity.read(point);
    if (value >= 0 && point.seconds >= 0) values.push_back({point.seconds, *value});
  }
  if (values.size() < 2) return std::nullopt;
  const double reference = quantity.reference.value_or(0);
  const double most = std::max(std::ranges::max(values, {}, &Spot::y).y, reference);
  const Prefix prefix = quantity.unit == "W" ? Prefix{} : prefix_for(most);
  const Plot plot{{38, 30, width_px - 10, height_px - 40},
                  linear_axis(std::ranges::max(values, {}, &Spot::x).x, false),
                  linear_axis(1.02 * most / prefix.factor, true)};
  const auto figure = [&](double value) { return format_number(value / prefix.factor); };
  const std::string title = fmt::format("{} ({}{})", quantity.title, prefix.symbol, quantity.unit);
  const std::string course =
      fmt::format("{} → {}", figure(values.front().y), figure(values.back().y));

  Svg svg;
  plot.draw(svg, 11);
  svg.text({2, 11}, title, {.size = 11.5, .bold = true});
  svg.text({plot.box.right, 11}, course, {quantity.ink, "end", 11});
  svg.text({plot.box.right, height_px - 8}, "seconds", {Ink::muted, "end", 11});
  if (reference > 0) {
    const Pen dashed{Ink::muted, 1, "4 3"};
    const double y = plot.at(0, reference / prefix.factor).y;
    svg.line({{plot.box.left, y}, {plot.box.right, y}}, dashed);
    svg.line({{14, height_px - 8}, {32, height_px - 8}}, dashed);
    svg.text({plot.box.left, height_px - 8},
             fmt::format("{}, {}", quantity.reference_name, figure(reference)),
             {Ink::muted, "start", 11});
  }
  for (Spot& value : values) value = plot.at(value.x, value.y / prefix.factor);
  svg.line(values, {quantity.ink, 1.8});
  return svg.element(width_px, height_px, fmt::format("{} over time: {}", title, course));
}

}  // namespace

std::vector<std::string> trace_charts(const DeviceRecord& device, const Row& row) {
  if (!row.sustained || !measured(row)) return {};
  const auto found = std::ranges::find_if(device.rows, [&](const Row& other) {
    return other.id == row.id && other.scope == row.scope && other.operands == row.operands &&
           other.regime == Regime::burst && other.status == Status::ok;
  });
  const Row burst = found == device.rows.end() ? Row{} : *found;
  const std::array<Quantity, 4> quantities{
      {{"Rate", row.unit, Ink::vector, [](const TracePoint& at) { return std::optional(at.rate); },
        burst.rate, "burst"},
       {"Clock", "Hz", Ink::no_fma, [](const TracePoint& at) { return at.clock_hz; },
        burst.clock_hz, "burst"},
       {"Power", "W", Ink::matrix, [](const TracePoint& at) { return at.sensors.power_w; },
        device.power_limit_w, "limit"},
       {"Temperature", "°C", Ink::point,
        [](const TracePoint& at) { return at.sensors.temperature_c; }}}};
  std::vector<std::string> charts;
  for (const Quantity& quantity : quantities) {
    if (const auto element = chart(row.sustained->trace, quantity)) charts.push_back(*element);
  }
  return charts;
}

}  // namespace peakbench::results
