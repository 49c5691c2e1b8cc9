#include "core/estimate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "core/statistics.h"

namespace peakbench {
namespace {

constexpr double impossible_share = 1.01;  // of the limit
constexpr double at_limit_tolerance = 0.005;
constexpr double sustained_loss = 0.02;  // to interference, beyond the plan's tolerance

using Samples = std::vector<const Sample*>;

// What a quiet machine holds steady: the clock may move, but not the work per cycle.
double level(const Sample& sample) { return sample.clock_hz ? sample.per_cycle : sample.rate(); }

std::vector<double> each(const Samples& samples, const auto& value) {
  std::vector<double> values;
  values.reserve(samples.size());
  for (const Sample* sample : samples) values.push_back(std::invoke(value, *sample));
  return values;
}

Samples trusted(std::span<const Sample> samples) {
  Samples kept;
  for (const Sample& sample : samples) {
    if (sample.doubt.empty()) kept.push_back(&sample);
  }
  return kept;
}

// Empty if no quorum agrees, or if the machine has often run faster than the quorum that does.
Samples fastest_plateau(Samples samples, const SamplingPlan& plan) {
  std::ranges::sort(samples, std::greater{}, [](const Sample* sample) { return level(*sample); });
  const auto quorum = static_cast<std::size_t>(plan.quorum);
  for (std::size_t top = 0; top + quorum <= samples.size(); ++top) {
    if (level(*samples[top + quorum - 1]) < level(*samples[top]) * (1 - plan.tolerance)) continue;
    const double centre = level(*samples[top + (quorum / 2)]);
    if (level(*samples[quorum / 2]) > centre * (1 + (3 * plan.tolerance))) break;
    std::erase_if(samples, [&](const Sample* sample) {
      return std::abs(level(*sample) - centre) > centre * plan.tolerance;
    });
    return samples;
  }
  return {};
}

// With no limit to vouch for it, a plateau may be a few samples of a wide scatter that happen to
// agree. Ticks cost a sample less than that scatter does, and a lost time slice far more.
bool tops_a_scatter(const Samples& plateau, const Samples& all) {
  const double top = level(*plateau.front());
  return std::ssize(plateau) < std::ranges::count_if(
                                   all,
                                   [&](const Sample* sample) {
                                     return level(*sample) < top * 0.95 &&
                                            level(*sample) > top * 0.7;
                                   });
}

std::optional<Slowest> slowest_unit(const Samples& samples) {
  struct Total {
    double operations = 0;
    double seconds = 0;
  };
  std::map<int, Total> totals;
  for (const Sample* sample : samples) {
    for (const UnitRate& unit : sample->units) {
      totals[unit.index].operations += unit.rate * sample->seconds;
      totals[unit.index].seconds += sample->seconds;
    }
  }
  if (totals.size() < 2) return std::nullopt;
  std::optional<Slowest> slowest;
  for (const auto& [index, total] : totals) {
    const double rate = total.operations / total.seconds;
    if (!slowest || rate < slowest->rate) slowest = Slowest{index, rate};
  }
  return slowest;
}

Estimate medians(const Samples& samples) {
  Estimate estimate{.status = Status::ok,
                    .rate = median(each(samples, &Sample::rate)),
                    .spread = relative_spread(each(samples, level)),
                    .slowest = slowest_unit(samples)};
  if (samples.front()->clock_hz) {
    estimate.per_cycle = median(each(samples, level));
    estimate.clock_hz =
        median(each(samples, [](const Sample& sample) { return *sample.clock_hz; }));
  }
  return estimate;
}

bool at_limit(const Estimate& estimate, std::optional<double> limit, double tolerance) {
  return limit && estimate.per_cycle &&
         std::abs(*estimate.per_cycle - *limit) <= *limit * tolerance;
}

// A neighbour does no harm to a row that reaches the limit all the same, at the full clock.
void judge(Estimate& estimate, const Samples& samples, const SamplingPlan& plan,
           std::optional<double> limit) {
  const auto mostly = [&](bool Sample::* flag) {
    return 2 * std::ranges::count_if(samples, flag) > std::ssize(samples);
  };
  if (mostly(&Sample::contended) &&
      (mostly(&Sample::clock_lowered) || !at_limit(estimate, limit, at_limit_tolerance))) {
    estimate.status = Status::disturbed;
    estimate.reason = "something else was running on the same hardware";
  } else if (limit && estimate.per_cycle && *estimate.per_cycle < *limit * plan.unshared_share) {
    estimate.status = Status::disturbed;
    estimate.reason = "well below the limit, on a core that another thread or guest may share";
  } else if (limit && estimate.per_cycle && *estimate.per_cycle > *limit * impossible_share) {
    estimate.status = Status::failed;
    estimate.reason =
        fmt::format("{:.4g} per cycle is above the limit of {:.4g}", *estimate.per_cycle, *limit);
  }
}

std::string why_unsteady(std::span<const Sample> samples) {
  if (2 * trusted(samples).size() >= samples.size()) {
    return "the samples did not agree; other work is using the machine";
  }
  return std::string(
      std::ranges::find_if(samples, [](const Sample& s) { return !s.doubt.empty(); })->doubt);
}

}  // namespace

Estimate estimate_burst(std::span<const Sample> samples, const SamplingPlan& plan,
                        std::optional<double> limit_per_cycle) {
  const Samples kept = trusted(samples);
  const Samples plateau = fastest_plateau(kept, plan);
  if (!plateau.empty() &&
      (limit_per_cycle || !plateau.front()->clock_hz || !tops_a_scatter(plateau, kept))) {
    Estimate estimate = medians(plateau);
    judge(estimate, plateau, plan, limit_per_cycle);
    return estimate;
  }
  const Sample& fastest = *std::ranges::max_element(samples, {}, &Sample::rate);
  Estimate bound{.reason = why_unsteady(samples), .rate = fastest.rate()};
  if (fastest.doubt.empty() && fastest.clock_hz) {
    bound.per_cycle = fastest.per_cycle;
    bound.clock_hz = fastest.clock_hz;
  }
  return bound;
}

bool needs_more_samples(std::span<const Sample> samples, const SamplingPlan& plan,
                        std::optional<double> limit_per_cycle) {
  if (std::ssize(samples) < plan.quorum) return true;
  if (std::ssize(samples) >= plan.max_samples) return false;
  const Estimate estimate = estimate_burst(samples, plan, limit_per_cycle);
  if (estimate.status != Status::ok) return true;
  // Below the limit, or with none, a faster plateau may yet turn up.
  return limit_per_cycle ? !at_limit(estimate, limit_per_cycle, plan.tolerance)
                         : std::ssize(samples) < 2L * plan.quorum;
}

Estimate estimate_sustained(std::span<const Sample> samples, const SamplingPlan& plan,
                            std::optional<double> limit_per_cycle) {
  double operations = 0;
  double seconds = 0;
  for (const Sample& sample : samples) {
    operations += sample.operations;
    seconds += sample.seconds;
  }
  const Samples kept = trusted(samples);
  if (4 * kept.size() < samples.size()) {
    return {.reason = why_unsteady(samples), .rate = operations / seconds};
  }
  Estimate estimate = medians(kept);
  estimate.rate = operations / seconds;
  judge(estimate, kept, plan, limit_per_cycle);
  // Now and then a clock probe on a busy core is wrong and passes its own check.
  if (estimate.status == Status::failed && std::ssize(kept) < plan.quorum) {
    return {.reason = "too few samples to trust their clock; try a longer --sustain",
            .rate = estimate.rate};
  }

  // A clock at the power limit swings, so each sample's pace is taken at its own clock.
  const std::optional<double> usual_clock = estimate.clock_hz;
  std::vector<double> paces;
  double cycles = 0;
  for (const Sample& sample : samples) {
    const double clock =
        sample.doubt.empty() && usual_clock ? *sample.clock_hz : usual_clock.value_or(1);
    paces.push_back(sample.rate() / clock);
    cycles += sample.seconds * clock;
  }
  if (usual_clock) estimate.clock_hz = cycles / seconds;

  const double floor = 1 - sustained_loss - plan.tolerance;
  const std::vector<double> levels = each(kept, level);
  // Stalls may hit most samples, and then only the trusted ones show the kernel's own pace.
  const double trusted_pace = median(
      each(kept, [](const Sample& sample) { return sample.rate() / sample.clock_hz.value_or(1); }));
  const bool stalled = operations / cycles < std::max(median(paces), trusted_pace) * floor;
  const bool uneven = median(levels) < quantile(levels, 0.9) * floor;
  if (estimate.status == Status::ok && (stalled || uneven)) {
    estimate.status = Status::disturbed;
    estimate.reason = "the rate was uneven; other work is using the machine";
  }
  return estimate;
}

}  // namespace peakbench
