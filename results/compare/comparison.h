// What `compare` concludes. Every output of it is a function of this record.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "results/compare/population.h"

namespace peakbench::results {

// A rate against a reference, and the factors that it is the product of. Each is a share:
// -0.25 is a quarter less.
struct Shift {
  std::optional<double> rate;
  std::optional<double> clock;
  std::optional<double> per_cycle;
  std::optional<double> busy;  // the share of the time at work, if the other two leave a gap

  Shift() = default;
  Shift(const Reading& reference, const Reading& reading);

  static void fields(auto& self, auto& key) {
    key.optional("change", self.rate);
    key.optional("clock_change", self.clock);
    key.optional("per_cycle_change", self.per_cycle);
    key.optional("busy_change", self.busy);
  }
};

enum class Trend : std::uint8_t { noise, faster, slower, disturbed, failed, unmatched };
constexpr auto names(Trend /*tag*/) {
  return std::array{"noise", "faster", "slower", "disturbed", "failed", "unmatched"};
}

// One row of two like devices.
struct Change {
  RowKey row;
  Status first_status = Status::skipped;
  Status second_status = Status::skipped;
  std::optional<double> first;
  std::optional<double> second;
  Shift shift;
  std::optional<double> noise;
  Trend trend = Trend::unmatched;

  static void fields(auto& self, auto& key) {
    RowKey::fields(self.row, key);
    key.required("first_status", self.first_status);
    key.required("second_status", self.second_status);
    key.optional("first", self.first);
    key.optional("second", self.second);
    Shift::fields(self.shift, key);
    key.optional("noise", self.noise);
    key.required("verdict", self.trend);
  }
};

// One row across a group. Its figures are those of the undisturbed devices.
struct Range {
  RowKey row;
  bool ceiling = false;  // the fastest path for its kind of work
  int devices = 0;
  int disturbed = 0;
  std::optional<double> median;
  std::optional<double> lowest;
  std::optional<double> highest;
  std::optional<double> tolerance;  // how far behind a device may be; absent if none was judged

  static void fields(auto& self, auto& key) {
    RowKey::fields(self.row, key);
    key.required("ceiling", self.ceiling);
    key.required("devices", self.devices);
    key.required("disturbed", self.disturbed);
    key.optional("median", self.median);
    key.optional("lowest", self.lowest);
    key.optional("highest", self.highest);
    key.optional("tolerance", self.tolerance);
  }
};

enum class Fault : std::uint8_t { failed, missing_units, slow, fast };
constexpr auto names(Fault /*tag*/) {
  return std::array{"failed", "missing_units", "slow", "fast"};
}

struct Finding {
  Fault fault{};
  std::optional<RowKey> row;
  std::optional<double> rate;
  std::optional<double> reference;  // the rate of the group's middle device
  Shift shift;
  std::optional<std::string> reason;

  static void fields(auto& self, auto& key) {
    key.required("fault", self.fault);
    key.optional("row", self.row);
    key.optional("rate", self.rate);
    key.optional("reference", self.reference);
    Shift::fields(self.shift, key);
    key.optional("reason", self.reason);
  }
};

// `alone` has nothing like it to be held against; `unmeasured` has too few undisturbed rows.
enum class Standing : std::uint8_t { compared, outlier, alone, unmeasured };
constexpr auto names(Standing /*tag*/) {
  return std::array{"compared", "outlier", "alone", "unmeasured"};
}

struct MemberResult {
  Member member;
  Standing standing = Standing::unmeasured;
  std::vector<Finding> findings;  // the gravest first

  static void fields(auto& self, auto& key) {
    Member::fields(self.member, key);
    key.required("standing", self.standing);
    key.required("findings", self.findings);
  }
};

struct GroupResult {
  Kind kind;
  std::vector<MemberResult> members;
  std::vector<Range> ranges;
  std::vector<Change> changes;  // of the second member against the first, when side by side

  static void fields(auto& self, auto& key) {
    Kind::fields(self.kind, key);
    key.required("devices", self.members);
    key.required("rows", self.ranges);
    key.required("changes", self.changes);
  }
};

enum class Conclusion : std::uint8_t { passed, outliers, damaged, undecided };
constexpr auto names(Conclusion /*tag*/) {
  return std::array{"passed", "outliers", "damaged", "undecided"};
}

struct Comparison {
  Conclusion conclusion = Conclusion::undecided;
  int runs = 0;
  bool side_by_side = false;  // at most two runs, with at most two devices of any kind
  std::vector<std::string> damaged;
  std::vector<GroupResult> groups;

  [[nodiscard]] std::size_t count(Standing standing) const;

  static void fields(auto& self, auto& key) {
    key.required("conclusion", self.conclusion);
    key.required("runs", self.runs);
    key.required("side_by_side", self.side_by_side);
    key.required("damaged", self.damaged);
    key.required("groups", self.groups);
  }
};

// `tolerance` is the share by which a device may trail its kind, in place of each row's own.
Comparison compare(const Population& population, std::optional<double> tolerance = std::nullopt);

}  // namespace peakbench::results
