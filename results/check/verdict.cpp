#include "results/check/verdict.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/row_id.h"
#include "core/text.h"
#include "core/units.h"
#include "results/ceilings.h"
#include "results/check/evidence.h"
#include "results/check/gap.h"
#include "results/check/throttling.h"
#include "results/tables/cells.h"
#include "specs/claims_match.h"

namespace peakbench::results {
namespace {

// Launches and loop counters cost a healthy device up to this share of its cycles.
constexpr double issue_overhead = 0.03;
// At the power limit the clock dips by up to this share. A row's clock is a median and its rate a
// mean, so the dips show as idle time.
constexpr double power_limit_swing = 0.12;
constexpr double like_cards_lag = 0.10;
// A burst is over before a power limit can take more than this off the clock.
constexpr double least_burst_share = 0.80;
// The 70 W cards lose the most under load, and their base clocks are above this share of boost.
constexpr double least_sustained_share = 0.35;
// A 700 W H200 keeps over 70% of its claims' clock. Cards of 350 to 400 W droop far more.
constexpr double ample_power_w = 600;
constexpr double least_share_with_ample_power = 0.60;
// Xeons' all-core AVX-512 clocks are about two thirds of the base clock at the least.
constexpr double least_nominal_clock = 0.60;
// A guest's neighbour can take half of a core, and some of its clock.
constexpr double neighbour_loss = 2.5;

Ruling conclude(Verdict verdict, const std::string& reason) { return {verdict, sentence(reason)}; }

Ruling doubt(const std::string& reason) { return {Verdict::inconclusive, sentence(reason), true}; }

class Trial {
 public:
  Trial(const Run& run, const DeviceRecord& device, const Claim& claim, double tolerance)
      : run_(run),
        device_(device),
        claim_(claim),
        rows_(device, claim),
        goal_(goal_of(claim, tolerance)) {}

  [[nodiscard]] Ruling verdict() const {
    if (rows_.failed != nullptr) {
      return conclude(Verdict::falls_short, fmt::format("the row {} failed: {}", rows_.failed->id,
                                                        rows_.failed->reason.value_or("")));
    }
    if (claim_.units > device_.units) {
      const double share = static_cast<double>(device_.units) / *claim_.units;
      return conclude(Verdict::falls_short,
                      fmt::format("only {} of {} {}s are there ({})", device_.units, *claim_.units,
                                  unit_noun(device_), format_share(share)));
    }
    if (rows_.held() == nullptr) return unmeasured();
    const Row& held = *rows_.held();
    const Row* load = sustained_witness();
    if (share(held) >= goal_ && (load == nullptr || load == &held || clock_holds(*load))) {
      return met(load);
    }
    if (!claim_.type && device_.mig == true) {
      return conclude(Verdict::inconclusive, "a MIG slice's share of the memory is not known");
    }
    if (held.lower_bound) {
      return conclude(Verdict::inconclusive,
                      "the chip's fastest path is not implemented, so this is a lower bound");
    }
    const std::optional<Factors> factors = factors_of(claim_, held);
    if (const auto excess =
            factors ? beyond_the_units(device_, claim_, held, goal_) : std::nullopt) {
      return conclude(Verdict::falls_short, *excess);
    }
    if (!factors || !only_the_clock_is_low(held, *factors)) return slow_units(held, factors);
    return device_.is_gpu() ? slow_gpu_clock(held, load) : slow_cpu_clock(held, *factors);
  }

 private:
  [[nodiscard]] double share(const Row& row) const { return share_of(claim_, row).value_or(0); }
  [[nodiscard]] double share(const Row* row) const { return row != nullptr ? share(*row) : 0; }

  [[nodiscard]] bool clock_holds(const Row& load) const {
    return *load.clock_hz >= *claim_.clock_hz * goal_;
  }

  [[nodiscard]] bool only_the_clock_is_low(const Row& held, const Factors& factors) const {
    if (!claim_.rate || device_.units < device_.units_present) return false;
    const double full = std::min(goal_, 1 - issue_overhead);
    if (at_power_limit(device_, held)) {
      return factors.per_cycle >= full && factors.busy >= std::min(full, 1 - power_limit_swing);
    }
    return factors.issue() >= full && (factors.clock <= factors.issue() || share(held) >= goal_);
  }

  [[nodiscard]] static bool on_tensor_cores(const Row& row) {
    const Role role = RowId(row.id).role();
    return role == Role::matrix || role == Role::sparse;
  }

  // A default run sustains one row only. Its clock stands in for the tensor claims that assume the
  // same clock as its own claim does.
  [[nodiscard]] const Row* sustained_witness() const {
    if (rows_.sustained != nullptr || !claim_.clock_hz || !on_tensor_cores(*rows_.burst)) {
      return rows_.sustained;
    }
    for (const Claim& other : specs::claims_for(device_)) {
      const Row* row = find_ceiling(device_, other.label, Regime::sustained, Operands::random);
      if (row != nullptr && factors_of(claim_, *row) && on_tensor_cores(*row) &&
          other.clock_hz == claim_.clock_hz) {
        return row;
      }
    }
    return nullptr;
  }

  [[nodiscard]] Ruling unmeasured() const {
    if (rows_.zeros != nullptr) return doubt("it was measured on zeros only");
    if (rows_.skipped != nullptr) {
      return conclude(Verdict::inconclusive,
                      "its row was skipped: " + rows_.skipped->reason.value_or(""));
    }
    return conclude(Verdict::inconclusive,
                    "no row measures it: its path is not implemented, or is not in this run");
  }

  [[nodiscard]] Ruling met(const Row* load) const {
    if (!claim_.rate || rows_.sustained != nullptr) return {Verdict::met};
    return conclude(Verdict::met, load != nullptr
                                      ? "in a burst; another tensor row holds the clock it needs"
                                      : "in a burst; this run does not hold it under load");
  }

  // The miss is not all the clock's. A disturbed or shared machine is short only of a figure that
  // it could not reach when quiet either.
  [[nodiscard]] Ruling slow_units(const Row& held, const std::optional<Factors>& factors) const {
    const std::string cause = factor_words(device_, claim_, held);
    const int present = std::max(device_.units, device_.units_present.value_or(0));
    const bool partial = claim_.rate && device_.units < present;
    const bool shared = !device_.is_gpu() && device_.virtualized == true;
    const bool disturbed = held.status == Status::disturbed;
    if (!partial && !shared && !disturbed) return conclude(Verdict::falls_short, cause);

    const double quiet_share = (factors ? factors->clock : share(held) * neighbour_loss) *
                               (partial ? static_cast<double>(present) / device_.units : 1);
    const bool bounded = factors || !disturbed;
    if (claim_.rate && !claim_.clock_hz && bounded && quiet_share < goal_ * least_burst_share) {
      return conclude(Verdict::falls_short, cause);
    }
    if (partial) {
      return doubt(fmt::format("only {} of {} cores were allowed", device_.units, present));
    }
    if (disturbed) return doubt("the row was disturbed: " + held.reason.value_or(""));
    return doubt(cause + ", but a virtual machine may share its hardware unseen");
  }

  [[nodiscard]] Ruling slow_cpu_clock(const Row& held, const Factors& factors) const {
    const std::string cause = "the clock is " + clock_words(claim_, held);
    if (claim_.nominal_clock && factors.clock >= least_nominal_clock) {
      return conclude(Verdict::inconclusive,
                      cause + ", but wide vectors may run below this part's base clock");
    }
    if (claim_.clock_hz && (device_.virtualized == true || held.status == Status::disturbed)) {
      return doubt(cause + ", but other work may share this machine's power");
    }
    return conclude(Verdict::falls_short, cause);
  }

  // Every SM issues at its full rate. The question is whether the default power limit is all that
  // holds the clock down.
  [[nodiscard]] Ruling slow_gpu_clock(const Row& held, const Row* load) const {
    const Row& slow = load != nullptr ? *load : held;
    const std::string cause = "the clock is " + clock_words(claim_, slow);
    const auto falls_short = [&](const std::string& because) {
      return conclude(Verdict::falls_short, cause + because);
    };
    if (const auto fault = clock_fault(device_, load)) return falls_short(", under " + *fault);
    if (const double lag = load != nullptr ? lag_behind_like_cards(run_, device_, *load) : 0;
        lag > like_cards_lag) {
      return falls_short(fmt::format(", and the sustained rate is {} behind like cards in this run",
                                     format_share(lag)));
    }
    const double best = std::max(share(rows_.burst), share(rows_.zeros));
    const bool reached = best >= goal_;
    // Only a vendor's own clock earns the benefit of the doubt when no burst reaches the figure.
    if (!reached && (!claim_.clock_hz || best < least_burst_share)) {
      const Row* burst = share(rows_.zeros) > share(rows_.burst) ? rows_.zeros : rows_.burst;
      if (burst == nullptr || !factors_of(claim_, *burst)) return falls_short("");
      return conclude(Verdict::falls_short,
                      "the clock is " + clock_words(claim_, *burst) +
                          ", even in a burst: it is held down, or lower than the figure needs");
    }
    if (load == nullptr) {
      if (!on_tensor_cores(held)) return falls_short(": it is locked or held down");
      return conclude(Verdict::inconclusive, cause + "; a sustained row would tell why");
    }
    const double clock_share = factors_of(claim_, *load).value_or(Factors{}).clock;
    const bool ample = device_.default_power_limit_w >= ample_power_w;
    if (clock_share < (ample ? least_share_with_ample_power : least_sustained_share)) {
      return falls_short(", which is lower than any default power limit holds it");
    }
    const auto capped = [&](const Row& row) { return at_power_limit(device_, row); };
    // The sensors can miss a load that only grazes the limit, but not one that loses much clock.
    const bool grazes = reached && clock_share >= 1 - power_limit_swing;
    if (capped(*load) || (grazes && std::ranges::any_of(device_.rows, capped))) {
      return conditional(*load);
    }
    if (!has_sensors(*load)) return doubt(cause + ", and no sensor tells why");
    if (!outlasts_a_swing(*load)) return doubt(cause + ", and the load is too short to tell why");
    return falls_short(", though the power is below its limit: it is locked or held down");
  }

  [[nodiscard]] Ruling conditional(const Row& load) const {
    std::string needs = "the figure needs a burst";
    if (share(rows_.burst) < goal_) {
      needs = rows_.zeros == nullptr        ? "even a burst is below the figure"
              : share(rows_.zeros) >= goal_ ? "the figure needs a burst on zeros"
                                            : "even a burst on zeros is below the figure";
    }
    const std::string work = &load == rows_.sustained ? "real work" : RowId(load.id).label();
    return conclude(
        Verdict::conditional,
        fmt::format("full issue rate, but {}. The default power limit holds {} to {} at {}", needs,
                    work, format_rate(*load.rate, load.unit), clock_words(claim_, load)));
  }

  const Run& run_;
  const DeviceRecord& device_;
  const Claim& claim_;
  Evidence rows_;
  double goal_;
};

}  // namespace

double goal_of(const Claim& claim, double tolerance) {
  return claim.type ? 1 - tolerance : std::min(memory_goal, 1 - tolerance);
}

Ruling judge(const Run& run, const DeviceRecord& device, const Claim& claim, double tolerance) {
  return Trial(run, device, claim, tolerance).verdict();
}

}  // namespace peakbench::results
