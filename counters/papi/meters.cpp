#include "counters/papi/meters.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"

namespace peakbench::counters::papi {
namespace {

// Those that tell widths apart come first.
std::vector<Formula> those_for(bool all_precisions, std::vector<Formula> formulas) {
  std::erase_if(formulas, [&](const Formula& one) { return one.all_precisions != all_precisions; });
  std::ranges::stable_partition(formulas,
                                [](const Formula& one) { return one.events[0].path.has_value(); });
  return formulas;
}

std::optional<FlopCounter> choose_fma_counter(const std::vector<Formula>& formulas,
                                              const std::vector<KnownLoop>& loops,
                                              std::vector<KnownLoop> ignored) {
  std::vector<KnownLoop> fmas;
  for (const KnownLoop& loop : loops) (loop.op == Op::fma ? fmas : ignored).push_back(loop);
  try {
    return choose_counter(formulas, fmas, ignored);
  } catch (const Unavailable&) {
    return std::nullopt;
  }
}

Meter choose_meter(Type type, std::optional<Type> or_type, const Candidates& candidates,
                   const std::vector<KnownLoop>& ignored) {
  const bool merged = or_type.has_value();
  Meter meter{type, or_type,
              choose_counter(those_for(merged, candidates.flops), candidates.loops, ignored),
              choose_fma_counter(those_for(merged, candidates.fmas), candidates.loops, ignored)};
  if (meter.flops.calibration.fma_weight != 1 && !meter.fmas) {
    throw Unavailable(fmt::format(
        "{} counts an FMA once, and no event counts the FMAs, so its total cannot be corrected",
        meter.flops.formula.name));
  }
  return meter;
}

double weighted_sum(const FlopCounter& counter, const Readings& readings) {
  double sum = 0;
  for (const Event& event : counter.formula.events) sum += event.lanes * readings.at(event.name);
  return sum;
}

}  // namespace

std::vector<Event> Meter::events() const {
  std::vector<Event> all = flops.formula.events;
  if (fmas) all.append_range(fmas->formula.events);
  return all;
}

std::vector<Tally> Meter::tallies(const Readings& readings) const {
  Tally whole{.type = type, .or_type = or_type, .operations = weighted_sum(flops, readings)};
  if (fmas) {
    whole.in_fmas = weighted_sum(*fmas, readings) * fmas->calibration.fma_weight;
    whole.operations += *whole.in_fmas * (1 - 1 / flops.calibration.fma_weight);
  }
  // A count of FMAs is of all widths together.
  if (fmas || !flops.formula.events[0].path) return {whole};
  std::vector<Tally> by_width;
  by_width.reserve(flops.formula.events.size());
  for (const Event& event : flops.formula.events) {
    by_width.push_back({type, or_type, event.path, event.lanes * readings.at(event.name)});
  }
  return by_width;
}

std::vector<Meter> choose_meters(const Candidates& fp64, const Candidates& fp32) {
  std::string why_not_apart;
  try {
    return {choose_meter(Type::fp64, {}, fp64, fp32.loops),
            choose_meter(Type::fp32, {}, fp32, fp64.loops)};
  } catch (const Unavailable& error) {
    why_not_apart = error.what();
  }
  Candidates both = fp64;
  both.loops.append_range(fp32.loops);
  try {
    return {choose_meter(Type::fp64, Type::fp32, both, {})};
  } catch (const Unavailable& error) {
    if (error.what() == why_not_apart) throw;
    throw Unavailable(
        fmt::format("for each precision, {}; for both together, {}", why_not_apart, error.what()));
  }
}

}  // namespace peakbench::counters::papi
