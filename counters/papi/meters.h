// The calibrated events that count a program of unknown arithmetic, and what their counts mean.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/program.h"
#include "counters/papi/flop_counter.h"

namespace peakbench::counters::papi {

// What may count one precision, and the loops that show whether it does.
struct Candidates {
  std::vector<Formula> flops;
  std::vector<Formula> fmas;
  std::vector<KnownLoop> loops;
};

using Readings = std::map<std::string, double>;  // by event

struct Meter {
  Type type{};
  std::optional<Type> or_type;
  FlopCounter flops;
  std::optional<FlopCounter> fmas;

  [[nodiscard]] std::vector<Event> events() const;

  // Corrected, with one for each width where the events tell widths apart.
  [[nodiscard]] std::vector<Tally> tallies(const Readings& readings) const;
};

// One for each precision if the CPU can tell them apart, and else one for both. Throws Unavailable.
std::vector<Meter> choose_meters(const Candidates& fp64, const Candidates& fp32);

}  // namespace peakbench::counters::papi
