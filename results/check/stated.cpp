#include "results/check/stated.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/row_id.h"
#include "core/units.h"
#include "results/check/evidence.h"
#include "specs/claims_match.h"

namespace peakbench::results {
namespace {

using specs::Sparsity;
using specs::StatedClaim;
using specs::Units;

// Clocks differ from a sheet's by up to a quarter, so a limit is a range.
constexpr double above_limit = 1.4;
constexpr double above_twice_limit = 2.5;
// Without a footnote mark, only its size says that a figure is sparse, so it must be close to twice
// the limit. An unlisted part's limit is at its highest clock, which is above a sheet's.
constexpr double least_twice = 1.8;
constexpr double least_twice_unlisted = 1.6;
constexpr double most_twice = 2.2;
constexpr double vendor_rounding = 0.025;

const Claim* find_label(const std::vector<Claim>& claims, const std::string& label) {
  const auto found = std::ranges::find(claims, label, &Claim::label);
  return found == claims.end() ? nullptr : &*found;
}

// What the hardware should do. The measured rate cannot serve: a slow card would then make a dense
// figure look like the sparse one.
std::optional<double> limit_of(const Claim& claim, const DeviceRecord& device,
                               const std::vector<Claim>& vendor) {
  if (const Claim* known = find_label(vendor, claim.label)) return known->rate;
  const Row* row = Evidence(device, claim).burst;
  if (row == nullptr || !row->limit_per_cycle || !row->clock_hz || row->lower_bound) return {};
  return row->units * *row->limit_per_cycle * device.max_clock_hz.value_or(*row->clock_hz);
}

// The slowest dense ceiling that is high enough, or else the fastest that the device has.
Claim dense_meaning(const std::vector<Claim>& options, double rate, const DeviceRecord& device,
                    const std::vector<Claim>& vendor) {
  const Claim* chosen = &options.front();
  for (const Claim& option : options) {
    const std::optional<double> limit = limit_of(option, device, vendor);
    if (option.sparse || (!limit && Evidence(device, option).burst == nullptr)) continue;
    chosen = &option;
    if (limit && rate < *limit * above_limit) break;
  }
  return *chosen;
}

Claim choose(const StatedClaim& stated, double rate, const DeviceRecord& device,
             const std::vector<Claim>& vendor) {
  const std::vector<Claim> options = meanings(stated, device);
  if (options.front().sparse) return options.front();
  Claim dense = dense_meaning(options, rate, device, vendor);
  if (stated.units == Units::unsaid && dense.label.contains("tensor") &&
      options.front().label != dense.label && !stated.type.starts_with("int")) {
    dense.note = "The figure is beyond the vector units, so it must be the tensor one.";
  }
  if (!options.back().sparse || dense.label != options.end()[-2].label) return dense;

  Claim sparse = options.back();
  const std::optional<double> limit = limit_of(dense, device, vendor);
  if (!limit) return stated.sparsity == Sparsity::footnoted ? sparse : dense;
  const double times = rate / *limit;
  const bool twice =
      times >= (vendor.empty() ? least_twice_unlisted : least_twice) && times <= most_twice;
  const bool marked =
      stated.sparsity == Sparsity::footnoted && times >= above_limit && times <= above_twice_limit;
  if (!twice && !marked) return dense;
  // Before Ampere there is no sparsity, and so no such excuse.
  const bool has_sparsity =
      limit_of(sparse, device, vendor) || Evidence(device, sparse).burst != nullptr;
  if (!has_sparsity && !vendor.empty()) return dense;
  Claim& chosen = stated.sparsity == Sparsity::dense ? dense : sparse;
  chosen.note = fmt::format("The figure is {} the dense limit of {}, so it must be the sparse one.",
                            twice ? "twice" : "marked and beyond", format_rate(*limit, dense.unit));
  return chosen;
}

}  // namespace

std::vector<Claim> meanings(const StatedClaim& stated, const DeviceRecord& device) {
  if (stated.units == Units::memory) return {specs::claim_on("read.dram")};
  const std::string& type = stated.type;
  const bool wide = type == "fp64" || type == "fp32" || type == "int32";
  const bool has_vector = wide || type == "fp16" || type == "bf16" || type == "int8";
  const bool says_matrix = stated.units == Units::matrix || stated.accumulator ||
                           (!wide && stated.sparsity == Sparsity::sparse);
  std::vector<Claim> options;
  if (has_vector && (stated.units == Units::vector || !says_matrix)) {
    const bool dot = type == "int8" || (type == "bf16" && !device.is_gpu());
    options.push_back(specs::claim_on((dot ? "dot." : "fma.") + type));
    // A core without FMA reaches its figure with an add beside each multiply.
    const Claim pair = specs::claim_on("mul+add." + type);
    if (wide && !device.is_gpu() && Evidence(device, options.front()).burst == nullptr) {
      options.push_back(pair);
    }
    if (wide || stated.units == Units::vector) return options;
  }
  if (!device.is_gpu()) {
    const bool arm = std::ranges::any_of(
        device.rows, [](const Row& row) { return RowId(row.id).path == "neon"; });
    options.push_back(specs::claim_on(fmt::format("mma.{}.{}", type, arm ? "neon" : "amx")));
    return options;
  }
  if (wide || stated.sparsity != Sparsity::sparse) {
    options.push_back(specs::claim_on("mma." + type, stated.accumulator));
  }
  if (!wide) options.push_back(specs::claim_on("mma-sparse." + type, stated.accumulator));
  return options;
}

Claim resolve(const StatedClaim& stated, const DeviceRecord& device) {
  const std::vector<Claim> vendor = specs::claims_for(device);
  const specs::Product* product = device.is_gpu() ? specs::identify(device) : nullptr;
  // A datasheet's figure is the whole card's, of which a MIG slice owes its share.
  const double slice = product != nullptr ? specs::multiple_of(*product, device) : 1;
  const double rate = stated.rate * slice;

  Claim claim = choose(stated, rate, device, vendor);
  claim.rate = rate;
  claim.derived = slice != 1;
  claim.source = stated.source;
  const Claim* known = find_label(vendor, claim.label);
  if (known != nullptr && std::abs((rate / *known->rate) - 1) <= vendor_rounding) {
    claim.accumulator = known->accumulator;
    claim.units = known->units;
    claim.per_cycle = known->per_cycle;
    claim.clock_hz = known->clock_hz;
    claim.nominal_clock = known->nominal_clock;
  }
  return claim;
}

}  // namespace peakbench::results
