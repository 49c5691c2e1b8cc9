// The saved run: the one plain record between measuring and showing.
//
// Each struct lists its JSON keys once, in `fields`, which serves both reading and writing.
// `required` keys must be in a file; an `optional` key that is absent keeps its default.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/claim.h"
#include "core/device_record.h"
#include "core/names.h"
#include "core/program.h"
#include "core/row.h"

namespace peakbench {

// Whether the table shows each ceiling by its fastest path, every row by its id, or the counts of
// rows that were not timed.
enum class View : std::uint8_t { ceilings, rows, counts };
constexpr auto names(View /*tag*/) { return std::array{"ceilings", "rows", "counts"}; }

// A row of a GPU that took part in a shared load.
struct Share {
  std::string device;
  std::string row;

  static void fields(auto& self, auto& key) {
    key.required("device", self.device);
    key.required("row", self.row);
  }
  bool operator==(const Share&) const = default;
};

// What the GPUs reached while all were under one kind of load.
struct Total {
  std::string name;   // a ceiling's label, or a row's id
  std::string scope;  // of its rows: together8 if eight GPUs bore the load
  Status status = Status::skipped;
  std::optional<std::string> reason;
  std::optional<double> rate;
  std::string unit;
  std::optional<double> power_w;
  std::vector<Share> shares;

  static void fields(auto& self, auto& key) {
    key.required("name", self.name);
    key.required("scope", self.scope);
    key.required("status", self.status);
    key.optional("reason", self.reason);
    key.optional("rate", self.rate);
    key.required("unit", self.unit);
    key.optional("power_w", self.power_w);
    key.required("shares", self.shares);
  }
  bool operator==(const Total&) const = default;
};

struct Build {
  std::string version;
  std::optional<std::string> commit;

  static void fields(auto& self, auto& key) {
    key.required("version", self.version);
    key.optional("commit", self.commit);
  }
  bool operator==(const Build&) const = default;
};

struct Host {
  std::string name;
  std::optional<std::string> kernel;
  std::optional<int> rank;  // under srun or mpirun

  static void fields(auto& self, auto& key) {
    key.required("name", self.name);
    key.optional("kernel", self.kernel);
    key.optional("rank", self.rank);
  }
  bool operator==(const Host&) const = default;
};

struct Run {
  Build build;
  Host host;
  std::optional<std::string> time;  // UTC, ISO 8601
  std::vector<std::string> command;
  std::optional<double> seconds;
  View view = View::ceilings;
  bool partial = false;               // interrupted: only the finished rows are here
  std::vector<std::string> warnings;  // such as a GPU that this build cannot measure
  std::vector<DeviceRecord> devices;
  std::vector<Total> totals;
  std::optional<Check> check;
  std::optional<ProgramCount> program;

  static void fields(auto& self, auto& key) {
    key.required("peakbench", self.build);
    key.required("host", self.host);
    key.optional("time", self.time);
    key.optional("command", self.command);
    key.optional("seconds", self.seconds);
    key.optional("view", self.view);
    key.optional("partial", self.partial);
    key.optional("warnings", self.warnings);
    key.required("devices", self.devices);
    key.optional("totals", self.totals);
    key.optional("check", self.check);
    key.optional("program", self.program);
  }
  bool operator==(const Run&) const = default;
};

}  // namespace peakbench
