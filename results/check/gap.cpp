#include "results/check/gap.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "core/units.h"
#include "results/ceilings.h"
#include "results/tables/cells.h"

namespace peakbench::results {
namespace {

// No CPU is sold with a faster clock. What a system reports as its own maximum is not reliable.
constexpr double fastest_cpu_hz = 6.5e9;

std::optional<double> assumed_per_cycle(const Claim& claim, const Row& row) {
  return claim.per_cycle ? claim.per_cycle : row.limit_per_cycle;
}

}  // namespace

std::optional<double> share_of(const Claim& claim, const Row& row) {
  if (!measured(row)) return std::nullopt;
  if (claim.rate) return *row.rate / *claim.rate;
  if (claim.per_cycle && row.per_cycle) return *row.per_cycle / *claim.per_cycle;
  return std::nullopt;
}

std::optional<Factors> factors_of(const Claim& claim, const Row& row) {
  const std::optional<double> per_cycle = assumed_per_cycle(claim, row);
  if (!measured(row) || !claim.type || !per_cycle || !row.clock_hz ||
      row.per_cycle.value_or(0) <= 0 || row.units == 0) {
    return std::nullopt;
  }
  Factors factors{.per_cycle = *row.per_cycle / *per_cycle};
  if (!claim.rate) return factors;
  const double units = claim.units.value_or(row.units);
  factors.units = row.units / units;
  // The clock that the figure implies, and not the stated one, lets the product close exactly.
  factors.clock = *row.clock_hz * units * *per_cycle / *claim.rate;
  factors.busy = *row.rate / (row.units * *row.per_cycle * *row.clock_hz);
  return factors;
}

std::string clock_words(const Claim& claim, const Row& row) {
  const double assumed_hz = claim.clock_hz.value_or(*row.clock_hz / factors_of(claim, row)->clock);
  return fmt::format("{}, where the claim {} {} ({})", format_rate(*row.clock_hz, "Hz"),
                     claim.clock_hz ? "assumes" : "needs",
                     format_exact(assumed_hz / 1e9, 3) + " GHz",
                     format_share(*row.clock_hz / assumed_hz));
}

std::optional<std::string> beyond_the_units(const DeviceRecord& device, const Claim& claim,
                                            const Row& row, double goal) {
  const std::optional<double> top_hz = device.is_gpu() ? device.max_clock_hz : fastest_cpu_hz;
  if (!claim.rate || claim.clock_hz || !top_hz) return std::nullopt;
  const int units = std::max({row.units, device.units, device.units_present.value_or(0)});
  const double per_cycle = *assumed_per_cycle(claim, row);
  const double needed_hz = *claim.rate / (units * per_cycle);
  if (needed_hz * goal <= std::max(*top_hz, *row.clock_hz)) return std::nullopt;
  const double clock_hz = device.is_gpu() ? *top_hz : *row.clock_hz;
  return fmt::format(
      "the figure exceeds what {} can issue: {} x {} per cycle is {} at {} clock of {}",
      counted(static_cast<std::size_t>(units), unit_noun(device)), units, format_exact(per_cycle),
      format_rate(units * per_cycle * clock_hz, row.unit),
      device.is_gpu() ? "the highest" : "the measured", format_rate(clock_hz, "Hz"));
}

std::string missing_units_words(const DeviceRecord& device, int present, int claimed) {
  return fmt::format("only {} of {} {}s are there ({})", present, claimed, unit_noun(device),
                     format_share(static_cast<double>(present) / claimed));
}

std::string factor_words(const DeviceRecord& device, const Claim& claim, const Row& row) {
  const std::optional<Factors> factors = factors_of(claim, row);
  if (!factors) {
    return fmt::format("the rate is {}, {} of the claim", format_rate(*row.rate, row.unit),
                       format_share(share_of(claim, row).value_or(0)));
  }
  const std::string noun = unit_noun(device);
  const double least =
      std::min({factors->units, factors->per_cycle, factors->clock, factors->busy});
  if (least == factors->per_cycle) {
    return fmt::format("the per-cycle rate is {} of {} per {} ({})",
                       per_cycle_cell(row, false).words,
                       format_exact(*assumed_per_cycle(claim, row)), noun, format_share(least));
  }
  if (least == factors->clock) return "the clock is " + clock_words(claim, row);
  if (least == factors->busy) {
    return fmt::format("the {}s are busy only {} of the time", noun, format_share(least));
  }
  return missing_units_words(device, row.units, claim.units.value_or(row.units));
}

}  // namespace peakbench::results
