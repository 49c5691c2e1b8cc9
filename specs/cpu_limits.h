// What each CPU core can issue in a cycle.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/operation.h"

namespace peakbench::specs {

enum class Vendor : std::uint8_t { other, intel, amd, arm };

struct CpuId {
  Vendor vendor = Vendor::other;
  int family = 0;  // on Arm, the implementer
  int model = 0;   // on Arm, the part
  // The kinds of core in an x86 chip share a model number.
  bool efficiency_core = false;
  bool low_power_core = false;

  bool operator==(const CpuId&) const = default;
};

// From the main ID register of any implementer's AArch64 core, less its revision.
constexpr CpuId arm_id(std::uint64_t midr) {
  return {Vendor::arm, static_cast<int>((midr >> 24) & 0xFF),
          static_cast<int>((midr >> 4) & 0xFFF)};
}

// Instructions per cycle. MUL runs on the FMA pipes wherever there is FMA.
struct Pipes {
  double multiply = 0;
  double add = 0;
  double total = 0;
};

struct Microarchitecture {
  std::string_view name;
  int pipe_bits = 0;    // wider instructions are split
  Pipes pipes;          // up to that width
  int issue_width = 0;  // no-ops per cycle with the core to itself; 0 if it is never shared
  Pipes wide;           // at 512 bits, where the core has such pipes
  // Parts with this model number come with all of those 512-bit pipes or with half of them.
  bool wide_varies = false;
  bool int8_on_multipliers = true;  // its dot products issue as FMAs do
};

// Nothing for an unknown CPU.
std::optional<Microarchitecture> find_microarchitecture(const CpuId& id);

// The most that one core can do per cycle of a mix, on registers of `register_bits`, of which
// `used_bits` hold operands. Nothing if the table does not cover one of its instructions.
std::optional<double> cpu_limit(const Microarchitecture& core, const std::vector<Work>& mix,
                                int register_bits, int used_bits);

}  // namespace peakbench::specs
