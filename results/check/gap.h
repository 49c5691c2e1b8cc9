// Why a row is not its claim: measured / claim = units x per-cycle rate x clock x busy share.
#pragma once

#include <optional>
#include <string>

#include "core/record.h"

namespace peakbench::results {

// Each is the measured value over the one that the claim assumes. Their product is the share.
struct Factors {
  double units = 1;
  double per_cycle = 1;
  double clock = 1;
  double busy = 1;

  // How fully the units that are there use their cycles.
  [[nodiscard]] double issue() const { return per_cycle * busy; }
};

// The share of the claim that a measured row reaches: of its rate, or else of its per-cycle figure.
std::optional<double> share_of(const Claim& claim, const Row& row);

// Nothing for memory, or without a clock and a per-cycle figure to assume. A claim that gives no
// units or per-cycle figure assumes the row's units and limit.
std::optional<Factors> factors_of(const Claim& claim, const Row& row);

// "1.47 GHz, where the claim assumes 1.83 GHz (80%)". The row must have factors.
std::string clock_words(const Claim& claim, const Row& row);

// Why the device cannot reach a figure that states no clock, if no clock that it has would bring it
// to `goal` of it. The row must have factors.
std::optional<std::string> beyond_the_units(const DeviceRecord& device, const Claim& claim,
                                            const Row& row, double goal);

// "only 114 of 132 SMs are there (86%)".
std::string missing_units_words(const DeviceRecord& device, int present, int claimed);

// The factor that matters most and its size, as such a clause.
std::string factor_words(const DeviceRecord& device, const Claim& claim, const Row& row);

}  // namespace peakbench::results
