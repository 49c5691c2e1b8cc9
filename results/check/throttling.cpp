#include "results/check/throttling.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/row_id.h"
#include "core/statistics.h"
#include "core/text.h"
#include "core/units.h"
#include "results/ceilings.h"
#include "results/tables/cells.h"

namespace peakbench::results {
namespace {

constexpr double swing_seconds = 1;
// The power reading is an average that lags, and the controller aims a little below its limit.
constexpr double near_power_limit = 0.9;
// In a trough of its swing a healthy H200 draws four fifths of its limit.
constexpr double least_capped_draw = 0.7;

bool blames_power(const Telemetry& sensors) {
  return std::ranges::contains(sensors.throttle, "power_cap");
}

std::optional<double> mean_rate_since(const Sustained& load, double seconds) {
  double sum = 0;
  int count = 0;
  for (const TracePoint& point : load.trace) {
    if (point.seconds < seconds) continue;
    sum += point.rate;
    ++count;
  }
  return sum > 0 ? std::optional(sum / count) : std::nullopt;
}

// At its power limit an H100's clock swings by a tenth over about a second. A short load's figure
// may come from a trough, so it is carried over to the whole of the last swing.
double rate_over_a_swing(const Row& row) {
  const Sustained load = row.sustained.value_or(Sustained{});
  const double window_from = load.seconds * (1 - Sustained::settled_share);
  const auto window = mean_rate_since(load, window_from);
  const auto swing = mean_rate_since(load, std::min(window_from, load.seconds - swing_seconds));
  return window && swing ? *row.rate * *swing / *window : *row.rate;
}

}  // namespace

bool has_sensors(const Row& row) {
  return row.sustained &&
         (row.sustained->sensors.power_w || !row.sustained->sensors.throttle.empty());
}

bool outlasts_a_swing(const Row& row) {
  return row.sustained && row.sustained->seconds >= swing_seconds;
}

bool at_power_limit(const DeviceRecord& device, const Row& row) {
  if (!row.sustained) return false;
  const Sustained& load = *row.sustained;
  bool blamed = blames_power(load.sensors);
  std::optional<double> most_w = load.sensors.power_w;
  for (const TracePoint& point : load.trace) {
    // Earlier readings may be left over from the previous row.
    if (point.seconds < load.seconds - swing_seconds) continue;
    blamed = blamed || blames_power(point.sensors);
    most_w = std::max(most_w, point.sensors.power_w);
  }
  if (!device.power_limit_w || !most_w) return blamed;
  if (load.sensors.power_w >= *device.power_limit_w * near_power_limit) return true;
  return blamed && *most_w >= *device.power_limit_w * least_capped_draw;
}

std::optional<std::string> clock_fault(const DeviceRecord& device, const Row* row) {
  std::vector<std::string> causes;
  if (row != nullptr && row->sustained) {
    const Telemetry& sensors = row->sustained->sensors;
    for (const std::string& reason : sensors.throttle) {
      // A clock that the power limit holds lower still is not the setting's doing.
      const bool setting = reason == "clock_setting" || reason == "sync_boost";
      if (reason == "power_cap" || (setting && blames_power(sensors))) continue;
      causes.push_back(throttle_words(reason));
      if (reason == "thermal" && sensors.temperature_c) {
        causes.back() += fmt::format(" at {:.0f} C", *sensors.temperature_c);
      }
    }
  }
  if (device.power_limit_w && device.power_limit_w < device.default_power_limit_w) {
    causes.push_back(fmt::format("a power limit lowered to {} W from {} W",
                                 format_exact(*device.power_limit_w),
                                 format_exact(*device.default_power_limit_w)));
  }
  if (causes.empty()) return std::nullopt;
  return listed(causes);
}

double lag_behind_like_cards(const Run& run, const DeviceRecord& device, const Row& row) {
  std::vector<double> rates;
  for (const DeviceRecord& other : run.devices) {
    if (&other == &device || other.name != device.name || other.units != device.units) continue;
    const Row* like = find_ceiling(other, RowId(row.id).label(), row.regime, row.operands);
    if (like != nullptr) rates.push_back(rate_over_a_swing(*like));
  }
  return rates.empty() ? 0 : 1 - (rate_over_a_swing(row) / median(rates));
}

}  // namespace peakbench::results
