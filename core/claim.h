// The part of a saved run that holds claims and their verdicts.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/names.h"

namespace peakbench {

enum class Verdict : std::uint8_t { met, conditional, falls_short, inconclusive };
constexpr auto names(Verdict /*tag*/) {
  return std::array{"met", "conditional", "short", "inconclusive"};
}

// A figure that a device should reach, and what it assumes.
struct Claim {
  std::string label;  // RowId::label of the ceiling that it is held against
  std::string scope = "all";
  std::optional<std::string> type;  // absent for memory
  bool sparse = false;
  std::optional<std::string> accumulator;
  std::optional<double> rate;  // absent where only `per_cycle` is claimed
  std::string unit;
  std::optional<int> units;
  std::optional<double> per_cycle;
  std::optional<double> clock_hz;
  bool nominal_clock = false;  // the vendor does not promise this clock under wide vectors
  bool derived = false;        // worked out from the vendor's figures, and not the vendor's word
  std::string source;
  std::optional<std::string> note;
  std::optional<Verdict> verdict;  // only `check` gives one
  std::optional<std::string> reason;

  static void fields(auto& self, auto& key) {
    key.required("label", self.label);
    key.optional("scope", self.scope);
    key.optional("type", self.type);
    key.optional("sparse", self.sparse);
    key.optional("accumulator", self.accumulator);
    key.optional("rate", self.rate);
    key.required("unit", self.unit);
    key.optional("units", self.units);
    key.optional("per_cycle", self.per_cycle);
    key.optional("clock_hz", self.clock_hz);
    key.optional("nominal_clock", self.nominal_clock);
    key.optional("derived", self.derived);
    key.required("source", self.source);
    key.optional("note", self.note);
    key.optional("verdict", self.verdict);
    key.optional("reason", self.reason);
  }
  bool operator==(const Claim&) const = default;
};

// What was paid for, such as 8xh100-sxm, and whether it is there.
struct Expectation {
  std::string text;
  Verdict verdict = Verdict::inconclusive;
  std::string reason;

  static void fields(auto& self, auto& key) {
    key.required("text", self.text);
    key.required("verdict", self.verdict);
    key.required("reason", self.reason);
  }
  bool operator==(const Expectation&) const = default;
};

// What `check` concluded about the whole run.
struct Check {
  double tolerance = 0;
  Verdict verdict = Verdict::inconclusive;
  std::string reason;
  std::vector<Expectation> expectations;
  std::vector<std::string> notes;  // such as the lines of a sheet that hold no claim

  static void fields(auto& self, auto& key) {
    key.required("tolerance", self.tolerance);
    key.required("verdict", self.verdict);
    key.required("reason", self.reason);
    key.optional("expectations", self.expectations);
    key.optional("notes", self.notes);
  }
  bool operator==(const Check&) const = default;
};

}  // namespace peakbench
