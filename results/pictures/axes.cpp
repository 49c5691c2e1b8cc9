#include "results/pictures/axes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/units.h"

namespace peakbench::results {
namespace {

std::string power_of_ten(int exponent) {
  if (std::abs(exponent) > 4) return fmt::format("1e{}", exponent);
  return format_exact(std::pow(10.0, exponent));
}

}  // namespace

Axis log_axis(double low, double high, int unit_exponent) {
  Axis axis{low, high};
  const int stride = 1 + static_cast<int>((high - low) / 9);
  for (int decade = static_cast<int>(std::floor(low)); decade <= high; decade += stride) {
    for (int digit = 1; digit <= (stride == 1 ? 9 : 1); ++digit) {
      const double value = decade + std::log10(digit);
      if (value < low || value > high) continue;
      axis.ticks.push_back({value, digit == 1 ? power_of_ten(decade - unit_exponent) : ""});
    }
  }
  return axis;
}

Axis linear_axis(double most, bool end_on_a_tick) {
  most = std::clamp(most, 1e-9, 1e300);
  const double decade = std::pow(10.0, std::floor(std::log10(most / 5)));
  double step = 10 * decade;
  for (const double multiple : {5, 2, 1}) {
    if (most <= 5 * multiple * decade) step = multiple * decade;
  }
  Axis axis{0, end_on_a_tick ? std::ceil(most / step) * step : most};
  for (int index = 0; index * step <= axis.high; ++index) {
    axis.ticks.push_back({index * step, format_exact(index * step)});
  }
  return axis;
}

Spot Plot::at(double along, double up) const {
  return {std::lerp(box.left, box.right, (along - x.low) / (x.high - x.low)),
          std::lerp(box.bottom, box.top, (up - y.low) / (y.high - y.low))};
}

void Plot::draw(Svg& svg, double font_size) const {
  const Pen frame{Ink::muted};
  for (const Tick& tick : x.ticks) {
    const Spot foot = at(tick.value, y.low);
    svg.line({foot, {foot.x, foot.y + (tick.label.empty() ? 3 : 6)}}, frame);
    if (tick.label.empty()) continue;
    svg.line({foot, {foot.x, box.top}}, {Ink::grid});
    svg.text({foot.x, foot.y + 16}, tick.label, {Ink::text, "middle", font_size});
  }
  for (const Tick& tick : y.ticks) {
    const Spot foot = at(x.low, tick.value);
    svg.line({foot, {foot.x - (tick.label.empty() ? 3 : 6), foot.y}}, frame);
    if (tick.label.empty()) continue;
    svg.line({foot, {box.right, foot.y}}, {Ink::grid});
    svg.text({foot.x - 8, foot.y}, tick.label, {Ink::text, "end", font_size});
  }
  svg.line({{box.left, box.top}, {box.left, box.bottom}, {box.right, box.bottom}}, frame);
}

}  // namespace peakbench::results
