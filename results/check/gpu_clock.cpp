#include "results/check/gpu_clock.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/units.h"
#include "results/check/throttling.h"

namespace peakbench::results {
namespace {

constexpr double like_cards_lag = 0.10;
// The 70 W cards lose the most under load, and their base clocks are above this share of boost.
constexpr double least_sustained_share = 0.35;
// A 700 W H200 keeps over 70% of its claims' clock. Cards of 350 to 400 W droop far more.
constexpr double ample_power_w = 600;
constexpr double least_share_with_ample_power = 0.60;

Ruling conditional(const Trial& trial, const Row& load) {
  std::string needs = "the figure needs a burst";
  if (trial.share(trial.rows.burst) < trial.goal) {
    needs = trial.rows.zeros == nullptr ? "even a burst is below the figure"
            : trial.share(trial.rows.zeros) >= trial.goal
                ? "the figure needs a burst on zeros"
                : "even a burst on zeros is below the figure";
  }
  const std::string work = &load == trial.rows.sustained ? "real work" : RowId(load.id).label();
  return conclude(
      Verdict::conditional,
      fmt::format("full issue rate, but {}. The default power limit holds {} to {} at {}", needs,
                  work, format_rate(*load.rate, load.unit), clock_words(trial.claim, load)));
}

}  // namespace

Ruling slow_gpu_clock(const Trial& trial, const Row& held, const Row* load) {
  const Row& slow = load != nullptr ? *load : held;
  const std::string cause = "the clock is " + clock_words(trial.claim, slow);
  const auto falls_short = [&](const std::string& because) {
    return conclude(Verdict::falls_short, cause + because);
  };
  if (const auto fault = clock_fault(trial.device, load)) return falls_short(", under " + *fault);
  if (const double lag =
          load != nullptr ? lag_behind_like_cards(trial.run, trial.device, *load) : 0;
      lag > like_cards_lag) {
    return falls_short(fmt::format(", and the sustained rate is {} behind like cards in this run",
                                   format_share(lag)));
  }
  const double best = std::max(trial.share(trial.rows.burst), trial.share(trial.rows.zeros));
  const bool reached = best >= trial.goal;
  // Only a vendor's own clock earns the benefit of the doubt when no burst reaches the figure.
  if (!reached && (!trial.claim.clock_hz || best < least_burst_share)) {
    const Row* burst = trial.share(trial.rows.zeros) > trial.share(trial.rows.burst)
                           ? trial.rows.zeros
                           : trial.rows.burst;
    if (burst == nullptr || !factors_of(trial.claim, *burst)) return falls_short("");
    return conclude(Verdict::falls_short,
                    "the clock is " + clock_words(trial.claim, *burst) +
                        ", even in a burst: it is held down, or lower than the figure needs");
  }
  if (load == nullptr) {
    if (!on_tensor_cores(held)) return falls_short(": it is locked or held down");
    return conclude(Verdict::inconclusive, cause + "; a sustained row would tell why");
  }
  const double clock_share = factors_of(trial.claim, *load).value_or(Factors{}).clock;
  const bool ample = trial.device.default_power_limit_w >= ample_power_w;
  if (clock_share < (ample ? least_share_with_ample_power : least_sustained_share)) {
    return falls_short(", which is lower than any default power limit holds it");
  }
  const auto capped = [&](const Row& row) { return at_power_limit(trial.device, row); };
  // The sensors can miss a load that only grazes the limit, but not one that loses much clock.
  const bool grazes = reached && clock_share >= 1 - power_limit_swing;
  if (capped(*load) || (grazes && std::ranges::any_of(trial.device.rows, capped))) {
    return conditional(trial, *load);
  }
  if (!has_sensors(*load)) return doubt(cause + ", and no sensor tells why");
  if (!outlasts_a_swing(*load)) return doubt(cause + ", and the load is too short to tell why");
  return falls_short(", though the power is below its limit: it is locked or held down");
}

}  // namespace peakbench::results
