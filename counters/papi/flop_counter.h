// Chooses the PAPI events that count one precision's FLOPs on this CPU, and calibrates them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/operation.h"
#include "counters/calibration.h"
#include "counters/papi/event_set.h"

namespace peakbench::counters::papi {

struct Event {
  std::string name;
  double lanes = 1;                 // the elements that one count stands for
  std::optional<std::string> path;  // if it counts one width alone
};

// Events whose weighted sum may be a FLOP count.
struct Formula {
  std::string name;
  std::vector<Event> events;
  bool all_precisions = false;  // it cannot tell FP32 from FP64
};

// What to try for FP64 or FP32, best first: the precision's preset, PAPI_FP_OPS, native events.
// `widest_bits` leaves out the events of vectors that the CPU lacks.
std::vector<Formula> formulas(Type type, int widest_bits);

// The same for multiply-adds alone, which only AMD's cores count.
std::vector<Formula> fma_formulas(Type type);

// Splits events, in order, into the groups that `fit` the counters at once. Empty if one event does
// not fit even alone.
using Pass = std::vector<Event>;
std::vector<Pass> plan_passes(const std::vector<Event>& events,
                              const std::function<bool(const Pass&)>& fit);

bool fit_the_counters(const Pass& pass);

// Adds the events of a pass that did fit. Throws Unavailable.
void load(EventSet& set, const Pass& pass);

struct FlopCounter {
  Formula formula;
  std::vector<Pass> passes;
  Calibration calibration;

  // The weighted sum, before the FMA correction. It runs `body` once for each pass.
  [[nodiscard]] double read(const std::function<void()>& body) const;

  // The same for `trips` trips alone: a run of twice as many, less a run of that many.
  [[nodiscard]] double read_trips(const Loop& loop, std::uint64_t trips) const;
};

// The first formula that this CPU has and that passes calibration, which is how PAPI_FP_OPS is
// turned down where it is no FLOP count. It must count nothing of the `ignored` loops. Throws
// Unavailable, saying what was wrong with each.
FlopCounter choose_counter(const std::vector<Formula>& candidates,
                           const std::vector<KnownLoop>& loops,
                           const std::vector<KnownLoop>& ignored = {});

}  // namespace peakbench::counters::papi
