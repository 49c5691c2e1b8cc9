#include "counters/papi/flop_counter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "counters/x86/path.h"

namespace peakbench::counters::papi {
namespace {

constexpr std::uint64_t calibration_trips = 2000;

// Intel's P-cores count instructions, with an event for each width.
Formula intel_formula(Type type, int widest_bits) {
  const std::string_view precision = type == Type::fp64 ? "DOUBLE" : "SINGLE";
  Formula formula{"FP_ARITH_INST_RETIRED"};
  formula.events.push_back(
      {fmt::format("{}:SCALAR_{}", formula.name, precision), 1, x86::path_of(0)});
  for (int width = 128; width <= widest_bits; width *= 2) {
    formula.events.push_back({fmt::format("{}:{}B_PACKED_{}", formula.name, width, precision),
                              static_cast<double>(width) / bits(type), x86::path_of(width)});
  }
  return formula;
}

// From Zen 5 on, the event takes one type at a time.
Formula zen_formula(Type type, std::string_view operations) {
  Formula formula{fmt::format("RETIRED_SSE_AVX_FLOPS:{} by type", operations)};
  for (const std::string_view packing : {"SCALAR", "PACKED"}) {
    formula.events.push_back({fmt::format("RETIRED_SSE_AVX_FLOPS:{}:FLOP_TYPE_{}_{}", operations,
                                          packing, type == Type::fp64 ? "DOUBLE" : "SINGLE")});
  }
  return formula;
}

Formula one_event(const std::string& event, bool all_precisions) {
  return {event, {{event}}, all_precisions};
}

bool add_all(EventSet& set, const Pass& pass) {
  return std::ranges::all_of(pass, [&](const Event& event) { return set.add(event.name); });
}

}  // namespace

bool fit_the_counters(const Pass& pass) {
  EventSet set;
  return add_all(set, pass);
}

void load(EventSet& set, const Pass& pass) {
  if (!add_all(set, pass)) {
    throw Unavailable("the counters are no longer free. Stop the profiler that took them");
  }
}

std::vector<Formula> formulas(Type type, int widest_bits) {
  const bool fp64 = type == Type::fp64;
  return {one_event(fp64 ? "PAPI_DP_OPS" : "PAPI_SP_OPS", false), one_event("PAPI_FP_OPS", true),
          intel_formula(type, widest_bits),
          one_event("RETIRED_SSE_AVX_FLOPS:ANY", true),  // Zen 2 on
          zen_formula(type, "ANY")};
}

std::vector<Formula> fma_formulas(Type type) {
  const std::string precision = type == Type::fp64 ? "DP" : "SP";
  return {one_event("RETIRED_SSE_AVX_OPERATIONS:" + precision + "_MULT_ADD_FLOPS", false),  // Zen 1
          zen_formula(type, "MAC_FLOPS"), one_event("RETIRED_SSE_AVX_FLOPS:MAC_FLOPS", true)};
}

std::vector<Pass> plan_passes(const std::vector<Event>& events,
                              const std::function<bool(const Pass&)>& fit) {
  std::vector<Pass> passes(1);
  for (const Event& event : events) {
    if (!fit({event})) return {};
    passes.back().push_back(event);
    if (passes.back().size() == 1 || fit(passes.back())) continue;
    passes.back().pop_back();
    passes.push_back({event});
  }
  return passes;
}

double FlopCounter::read(const std::function<void()>& body) const {
  double sum = 0;
  for (const Pass& pass : passes) {
    EventSet set;
    load(set, pass);
    const std::vector<long long> counts = set.count(body);
    for (std::size_t i = 0; i < pass.size(); ++i) {
      sum += pass[i].lanes * static_cast<double>(counts[i]);
    }
  }
  return sum;
}

double FlopCounter::read_trips(const Loop& loop, std::uint64_t trips) const {
  const double shorter = read([&] { loop(trips); });
  return read([&] { loop(2 * trips); }) - shorter;
}

FlopCounter choose_counter(const std::vector<Formula>& candidates,
                           const std::vector<KnownLoop>& loops,
                           const std::vector<KnownLoop>& ignored) {
  std::vector<std::string> faults;
  for (const Formula& formula : candidates) {
    FlopCounter counter{formula, plan_passes(formula.events, fit_the_counters)};
    if (counter.passes.empty()) continue;
    try {
      const auto read = [&](const Loop& loop) {
        return counter.read_trips(loop, calibration_trips) / calibration_trips;
      };
      counter.calibration = calibrate(read, loops);
      for (const KnownLoop& loop : ignored) {
        if (std::abs(read(loop.run)) > hardware_tolerance * loop.elements) {
          throw Unavailable("it also counts arithmetic of another kind");
        }
      }
      return counter;
    } catch (const Unavailable& error) {
      faults.push_back(fmt::format("{} is unreliable: {}", formula.name, error.what()));
    }
  }
  if (!faults.empty()) throw Unavailable(fmt::format("{}", fmt::join(faults, "; ")));
  throw Unavailable(
      fmt::format("PAPI {} knows no FLOP event of this CPU. Try a later PAPI, such as "
                  "conda-forge's; some CPUs, "
                  "such as Haswell and Gracemont, have no such event",
                  version()));
}

}  // namespace peakbench::counters::papi
