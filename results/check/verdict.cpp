#include "results/check/verdict.h"

#include <fmt/format.h>

#include <algorithm>

#include "results/ceilings.h"
#include "results/check/evidence.h"
#include "results/check/gap.h"
#include "results/check/gpu_clock.h"
#include "results/check/throttling.h"
#include "results/check/trial.h"
#include "specs/claims_match.h"

namespace peakbench::results {
namespace {

// Launches and loop counters cost a healthy device up to this share of its cycles.
constexpr double issue_overhead = 0.03;
// Xeons' all-core AVX-512 clocks are about two thirds of the base clock at the least.
constexpr double least_nominal_clock = 0.60;
// A guest's neighbour can take half of a core, and some of its clock.
constexpr double neighbour_loss = 2.5;

bool clock_holds(const Trial& trial, const Row& load) {
  return *load.clock_hz >= *trial.claim.clock_hz * trial.goal;
}

bool only_the_clock_is_low(const Trial& trial, const Row& held, const Factors& factors) {
  if (!trial.claim.rate || trial.device.units < trial.device.units_present) return false;
  const double full = std::min(trial.goal, 1 - issue_overhead);
  if (at_power_limit(trial.device, held)) {
    return factors.per_cycle >= full && factors.busy >= std::min(full, 1 - power_limit_swing);
  }
  return factors.issue() >= full &&
         (factors.clock <= factors.issue() || trial.share(held) >= trial.goal);
}

// A default run sustains one row only. Its clock stands in for the tensor claims that assume the
// same clock as its own claim does.
const Row* sustained_witness(const Trial& trial) {
  if (trial.rows.sustained != nullptr || !trial.claim.clock_hz ||
      !on_tensor_cores(*trial.rows.burst)) {
    return trial.rows.sustained;
  }
  for (const Claim& other : specs::claims_for(trial.device)) {
    const Row* row = find_ceiling(trial.device, other.label, Regime::sustained, Operands::random);
    if (row != nullptr && factors_of(trial.claim, *row) && on_tensor_cores(*row) &&
        other.clock_hz == trial.claim.clock_hz) {
      return row;
    }
  }
  return nullptr;
}

Ruling unmeasured(const Trial& trial) {
  if (trial.rows.zeros != nullptr) return doubt("it was measured on zeros only");
  if (trial.rows.skipped != nullptr) {
    return conclude(Verdict::inconclusive,
                    "its row was skipped: " + trial.rows.skipped->reason.value_or(""));
  }
  return conclude(Verdict::inconclusive,
                  "no row measures it: its path is not implemented, or is not in this run");
}

Ruling met(const Trial& trial, const Row* load) {
  if (!trial.claim.rate || trial.rows.sustained != nullptr) return {Verdict::met};
  return conclude(Verdict::met, load != nullptr
                                    ? "in a burst; another tensor row holds the clock it needs"
                                    : "in a burst; this run does not hold it under load");
}

// The miss is not all the clock's. A disturbed or shared machine is short only of a figure that
// it could not reach when quiet either.
Ruling slow_units(const Trial& trial, const Row& held, const std::optional<Factors>& factors) {
  const std::string cause = factor_words(trial.device, trial.claim, held);
  const int present = std::max(trial.device.units, trial.device.units_present.value_or(0));
  const bool partial = trial.claim.rate && trial.device.units < present;
  const bool shared = !trial.device.is_gpu() && trial.device.virtualized == true;
  const bool disturbed = held.status == Status::disturbed;
  if (!partial && !shared && !disturbed) return conclude(Verdict::falls_short, cause);

  const double quiet_share = (factors ? factors->clock : trial.share(held) * neighbour_loss) *
                             (partial ? static_cast<double>(present) / trial.device.units : 1);
  const bool bounded = factors || !disturbed;
  if (trial.claim.rate && !trial.claim.clock_hz && bounded &&
      quiet_share < trial.goal * least_burst_share) {
    const bool slice = shared && !trial.claim.type;
    return conclude(
        Verdict::falls_short,
        cause + (slice ? "; a virtual machine may have only a share of its host's" : ""));
  }
  if (partial) {
    return doubt(fmt::format("only {} of {} cores were allowed", trial.device.units, present));
  }
  if (disturbed) return doubt("the row was disturbed: " + held.reason.value_or(""));
  return doubt(cause + ", but a virtual machine may share its hardware unseen");
}

Ruling slow_cpu_clock(const Trial& trial, const Row& held, const Factors& factors) {
  const std::string cause = "the clock is " + clock_words(trial.claim, held);
  if (trial.claim.nominal_clock && factors.clock >= least_nominal_clock) {
    return conclude(Verdict::inconclusive,
                    cause + ", but wide vectors may run below this part's base clock");
  }
  if (trial.claim.clock_hz &&
      (trial.device.virtualized == true || held.status == Status::disturbed)) {
    return doubt(cause + ", but other work may share this machine's power");
  }
  return conclude(Verdict::falls_short, cause);
}

Ruling ruling_on(const Trial& trial) {
  if (trial.rows.failed != nullptr) {
    return conclude(Verdict::falls_short,
                    fmt::format("the row {} failed: {}", trial.rows.failed->id,
                                trial.rows.failed->reason.value_or("")));
  }
  if (trial.claim.units > trial.device.units) {
    return conclude(Verdict::falls_short,
                    missing_units_words(trial.device, trial.device.units, *trial.claim.units));
  }
  if (trial.rows.held() == nullptr) return unmeasured(trial);
  const Row& held = *trial.rows.held();
  const Row* load = sustained_witness(trial);
  if (trial.share(held) >= trial.goal &&
      (load == nullptr || load == &held || clock_holds(trial, *load))) {
    return met(trial, load);
  }
  if (!trial.claim.type && trial.device.mig == true) {
    return conclude(Verdict::inconclusive, "a MIG slice's share of the memory is not known");
  }
  if (held.lower_bound) {
    return conclude(Verdict::inconclusive,
                    "the chip's fastest path is not implemented, so this is a lower bound");
  }
  const std::optional<Factors> factors = factors_of(trial.claim, held);
  if (const auto excess =
          factors ? beyond_the_units(trial.device, trial.claim, held, trial.goal) : std::nullopt) {
    return conclude(Verdict::falls_short, *excess);
  }
  if (!factors || !only_the_clock_is_low(trial, held, *factors)) {
    return slow_units(trial, held, factors);
  }
  return trial.device.is_gpu() ? slow_gpu_clock(trial, held, load)
                               : slow_cpu_clock(trial, held, *factors);
}

}  // namespace

double goal_of(const Claim& claim, double tolerance) {
  return claim.type ? 1 - tolerance : std::min(memory_goal, 1 - tolerance);
}

Ruling judge(const Run& run, const DeviceRecord& device, const Claim& claim, double tolerance) {
  return ruling_on({run, device, claim, Evidence(device, claim), goal_of(claim, tolerance)});
}

}  // namespace peakbench::results
