#include "counters/calibration.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "core/errors.h"
#include "core/text.h"

namespace peakbench::counters {
namespace {

bool near(double value, double expected) {
  return std::abs(value - expected) <= hardware_tolerance * std::abs(expected);
}

[[noreturn]] void reject(const KnownLoop& loop, double scale, std::string_view fault) {
  throw Unavailable(fmt::format("it {} ({:.5g} for each element of a {} {})", fault, scale,
                                loop.width, upper_case(name(loop.op))));
}

// The count for each element. A multiplexed counter is scaled up from the share of the time that
// it ran, which differs from one run to the next.
double steady_scale(const Reader& read, const KnownLoop& loop) {
  const double first = read(loop.run) / loop.elements;
  const double second = read(loop.run) / loop.elements;
  if (!near(second, first)) {
    reject(loop, first,
           fmt::format("is multiplexed or speculative: a second run read {:.5g}, unlike the first",
                       second));
  }
  return first;
}

std::string_view fault_of(double scale) {
  if (scale == 0) return "reads zero";
  if (near(scale, 0.5)) return "halves what it counts";
  return scale > 1 ? "overcounts" : "undercounts";
}

}  // namespace

Calibration calibrate(const Reader& read, const std::vector<KnownLoop>& loops) {
  Calibration calibration;
  std::optional<double> per_fma;
  for (const KnownLoop& loop : loops) {
    const double scale = steady_scale(read, loop);
    if (loop.op == Op::div) {
      calibration.counts_divides = calibration.counts_divides && near(scale, 1);
    } else if (loop.op != Op::fma) {
      if (!near(scale, 1)) reject(loop, scale, fault_of(scale));
    } else {
      if (!near(scale, 1) && !near(scale, 2)) {
        reject(loop, scale, "counts an FMA neither once nor twice");
      }
      if (per_fma && !near(scale, *per_fma)) {
        reject(loop, scale, "counts an FMA differently at each width");
      }
      per_fma = std::round(scale);
    }
  }
  if (per_fma) calibration.fma_weight = operations_per_element(Op::fma) / *per_fma;
  return calibration;
}

}  // namespace peakbench::counters
