#include "results/flops_verdict.h"

#include <algorithm>
#include <limits>

#include "core/row_id.h"
#include "results/ceilings.h"

namespace peakbench::results {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr double clock_beyond_any_hz = 7e9;

// A disturbed row tells only that the ceiling is no lower. What bounds it from above is an
// undisturbed core times the cores, or else the architecture's limit at a clock that no chip has.
double upper_bound(const DeviceRecord& device, const Row& row) {
  if (row.lower_bound) return unbounded;
  if (row.status == Status::ok) return *row.rate;
  for (const Row& core : device.rows) {
    if (core.id == row.id && core.scope == "core" && core.status == Status::ok && core.rate) {
      return std::max(*row.rate, *core.rate * row.units);
    }
  }
  return row.limit_per_cycle ? *row.limit_per_cycle * row.units * clock_beyond_any_hz : unbounded;
}

struct Bounds {
  const Row* highest = nullptr;
  double upper = 0;
  double own_type = 0;
};

Bounds bounds_of(const DeviceRecord& device, Type type) {
  Bounds bounds;
  for (const Row* row : ceilings(device)) {
    if (row->scope != "all" || !can_bound(row->id, type)) continue;
    if (bounds.highest == nullptr || row->rate > bounds.highest->rate) bounds.highest = row;
    bounds.upper = std::max(bounds.upper, upper_bound(device, *row));
    if (RowId(row->id).type() == type) bounds.own_type = std::max(bounds.own_type, *row->rate);
  }
  // A run that measured only wider types says nothing of how fast this one can go.
  const bool lacks_type = std::ranges::none_of(device.rows, [type](const Row& row) {
    return RowId(row.id).type() == type && can_bound(row.id, type) && row.status == Status::skipped;
  });
  if (bounds.own_type == 0 && lacks_type) bounds.upper = unbounded;
  return bounds;
}

}  // namespace

Totals sum_calls(const std::vector<specs::Call>& calls) {
  Totals totals;
  for (const specs::Call& call : calls) {
    const auto add = [&](std::optional<specs::Exact>& sum, std::optional<specs::Exact> each) {
      sum = sum && each ? std::optional(specs::accumulate(*sum, *each, call.repeat)) : std::nullopt;
    };
    const auto value = [](const std::optional<specs::Term>& term) {
      return term ? std::optional(term->value) : std::nullopt;
    };
    const specs::Counts counts = specs::count(call);
    add(totals.multiplications, value(counts.multiplications));
    add(totals.additions, value(counts.additions));
    add(totals.bytes, specs::least_bytes(call));
    totals.flops = specs::accumulate(totals.flops, counts.flops.value, call.repeat);
    totals.scaling =
        specs::accumulate(totals.scaling, value(counts.scaling).value_or(0), call.repeat);
    if (call.type) {
      totals.flops_by_type[*call.type] += static_cast<double>(counts.flops.value * call.repeat);
    }
  }
  return totals;
}

bool can_bound(const std::string& row_id, Type type) {
  const RowId id(row_id);
  const std::optional<Type> own = id.type();
  if (!own || (id.role() != Role::vector && id.role() != Role::matrix)) return false;
  if (own == type || (own == Type::tf32 && type == Type::fp32)) return true;
  if (is_integer(*own) != is_integer(type)) return false;
  return bits(*own) > bits(type) || (own == Type::fp32 && type == Type::tf32);
}

Judgement judge_rate(const Totals& totals, double seconds, const DeviceRecord& device) {
  Judgement judgement{.device = &device};
  double seconds_at_ceiling = 0;
  double seconds_at_bound = 0;
  for (const auto& [type, flops] : totals.flops_by_type) {
    const Bounds bounds = bounds_of(device, type);
    if (bounds.highest == nullptr) return {.device = &device};
    judgement.ceilings.push_back(bounds.highest);
    seconds_at_ceiling += flops / *bounds.highest->rate;
    seconds_at_bound += flops / bounds.upper;
    judgement.needs_tf32 |= type == Type::fp32 && RowId(bounds.highest->id).type() == Type::tf32 &&
                            bounds.own_type > 0 && flops / seconds > bounds.own_type;
  }
  judgement.ceiling = static_cast<double>(totals.flops) / seconds_at_ceiling;
  if (seconds >= seconds_at_ceiling) judgement.verdict = Possible::yes;
  if (seconds < seconds_at_bound) judgement.verdict = Possible::no;
  return judgement;
}

ExitCode outcome(const std::vector<Judgement>& judgements) {
  if (judgements.empty()) return ExitCode::could_not_tell;
  const Possible best = std::ranges::min(judgements, {}, &Judgement::verdict).verdict;
  if (best == Possible::yes) return ExitCode::done;
  return best == Possible::no ? ExitCode::failed : ExitCode::could_not_tell;
}

}  // namespace peakbench::results
