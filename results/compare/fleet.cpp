#include "results/compare/fleet.h"

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "core/statistics.h"
#include "results/compare/scatter.h"

namespace peakbench::results {
namespace {

// Five standard deviations of a normal fleet, in units of its median distance from the middle.
constexpr double scatter_multiple = 5 / 0.6745;

std::vector<Reading> undisturbed_by_rate(const Series& series) {
  std::vector<Reading> readings;
  std::ranges::copy_if(series.readings, std::back_inserter(readings),
                       [](const Reading& reading) { return reading.status == Status::ok; });
  std::ranges::stable_sort(readings, {}, &Reading::rate);
  return readings;
}

}  // namespace

Range range_of(const Series& series) {
  Range range{series.key};
  std::vector<double> rates;
  for (const Reading& reading : series.readings) {
    if (reading.status == Status::ok) rates.push_back(reading.rate);
    if (reading.status == Status::disturbed) ++range.disturbed;
  }
  range.devices = static_cast<int>(rates.size());
  if (rates.empty()) return range;
  range.median = median(rates);
  range.lowest = std::ranges::min(rates);
  range.highest = std::ranges::max(rates);
  return range;
}

// A fault slows a device, so the reference and the scatter both come from the faster half. Up to
// half of a fleet can then be faulty without hiding itself. If more is, the sound devices stand out
// as fast.
double find_outliers(const Kind& kind, const Series& series, std::optional<double> tolerance,
                     std::vector<MemberResult>& members) {
  const std::vector<Reading> readings = undisturbed_by_rate(series);
  const std::size_t middle = readings.size() / 2;
  const Reading& reference = readings[middle];
  const double scatter = readings[(middle + readings.size() - 1) / 2].rate / reference.rate - 1;
  const double allowed = tolerance.value_or(
      std::clamp(std::max(scatter_multiple * scatter, 2 * reference.spread),
                 ordinary_scatter(kind, series.key).between_devices, widest_tolerance));
  for (const Reading& reading : readings) {
    const bool slow = reading.rate < reference.rate * (1 - allowed);
    const bool fast = reference.rate < reading.rate * (1 - std::max(allowed, widest_tolerance));
    if (!slow && !fast) continue;
    members[reading.member].findings.push_back({.fault = slow ? Fault::slow : Fault::fast,
                                                .row = series.key,
                                                .rate = reading.rate,
                                                .reference = reference.rate,
                                                .shift = Shift(reference, reading)});
  }
  return allowed;
}

}  // namespace peakbench::results
