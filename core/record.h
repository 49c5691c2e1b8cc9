// The saved run: the one plain record between measuring and showing.
//
// Each struct lists its JSON keys once, in `fields`, which serves both reading and writing.
// `required` keys must be in a file; an `optional` key that is absent keeps its default.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/claim.h"
#include "core/names.h"
#include "core/operation.h"

namespace peakbench {

enum class Status : std::uint8_t { ok, disturbed, skipped, failed };
constexpr auto names(Status /*tag*/) { return std::array{"ok", "disturbed", "skipped", "failed"}; }

enum class Regime : std::uint8_t { burst, sustained };
constexpr auto names(Regime /*tag*/) { return std::array{"burst", "sustained"}; }

enum class Operands : std::uint8_t { random, zero };
constexpr auto names(Operands /*tag*/) { return std::array{"random", "zero"}; }

// Whether the table shows each ceiling by its fastest path, every row by its id, or the counts of
// rows that were not timed.
enum class View : std::uint8_t { ceilings, rows, counts };
constexpr auto names(View /*tag*/) { return std::array{"ceilings", "rows", "counts"}; }

// A share of a row's rate: one instruction of a mix, or a texture row's FLOP equivalent.
struct Part {
  std::string name;
  double rate = 0;
  std::string unit;

  static void fields(auto& self, auto& key) {
    key.required("name", self.name);
    key.required("rate", self.rate);
    key.required("unit", self.unit);
  }
  bool operator==(const Part&) const = default;
};

// The core (by its first logical CPU) or SM that did the least, and its own rate.
struct Slowest {
  int index = 0;
  double rate = 0;

  static void fields(auto& self, auto& key) {
    key.required("index", self.index);
    key.required("rate", self.rate);
  }
  bool operator==(const Slowest&) const = default;
};

// What a device's sensors say. `throttle` holds the reasons that its clock is held down:
// power_cap, thermal, power_brake, hardware_slowdown, clock_setting or sync_boost.
struct Telemetry {
  std::optional<double> power_w;
  std::optional<double> temperature_c;
  std::vector<std::string> throttle;

  static void fields(auto& self, auto& key) {
    key.optional("power_w", self.power_w);
    key.optional("temperature_c", self.temperature_c);
    key.optional("throttle", self.throttle);
  }
  bool operator==(const Telemetry&) const = default;
};

struct TracePoint {
  double seconds = 0;  // since the load began
  double rate = 0;
  std::optional<double> clock_hz;
  Telemetry sensors;

  static void fields(auto& self, auto& key) {
    key.required("seconds", self.seconds);
    key.required("rate", self.rate);
    key.optional("clock_hz", self.clock_hz);
    Telemetry::fields(self.sensors, key);
  }
  bool operator==(const TracePoint&) const = default;
};

// The history of a sustained row. Its figures, and `sensors`, describe the end of the load.
struct Sustained {
  static constexpr double settled_share = 0.5;  // of the load, at its end

  double seconds = 0;
  Telemetry sensors;
  std::optional<double> rate_per_watt;
  std::vector<TracePoint> trace;

  static void fields(auto& self, auto& key) {
    key.required("seconds", self.seconds);
    Telemetry::fields(self.sensors, key);
    key.optional("rate_per_watt", self.rate_per_watt);
    key.optional("trace", self.trace);
  }
  bool operator==(const Sustained&) const = default;
};

// A kernel's declared operations against a counter's, over a few untimed trips.
struct Counted {
  std::string source;                  // cupti, papi or instructions
  std::optional<std::string> counter;  // the events or metrics read
  double declared = 0;
  double raw = 0;
  std::optional<std::string> correction;  // in words
  double corrected = 0;
  bool agrees = true;  // for every part of a mix

  static void fields(auto& self, auto& key) {
    key.required("source", self.source);
    key.optional("counter", self.counter);
    key.required("declared", self.declared);
    key.required("raw", self.raw);
    key.optional("correction", self.correction);
    key.required("corrected", self.corrected);
    key.optional("agrees", self.agrees);
  }
  bool operator==(const Counted&) const = default;
};

// Which library a row of the blas suite timed, and on what.
struct LibraryUse {
  std::string name;
  std::optional<int> threads;
  std::string shape;  // such as "m=8192 n=1024 side=L"
  std::optional<double> residual;
  std::optional<double> nominal_rate;  // in place of a rate, where the library skipped the work

  static void fields(auto& self, auto& key) {
    key.required("name", self.name);
    key.optional("threads", self.threads);
    key.required("shape", self.shape);
    key.optional("residual", self.residual);
    key.optional("nominal_rate", self.nominal_rate);
  }
  bool operator==(const LibraryUse&) const = default;
};

struct Row {
  std::string id;
  std::string scope = "all";
  int units = 0;  // cores or SMs
  Regime regime = Regime::burst;
  Operands operands = Operands::random;
  Status status = Status::skipped;
  std::optional<std::string> reason;  // why the status is not ok
  std::optional<double> rate;  // a lower bound if disturbed; absent if skipped, failed or untimed
  std::string unit;
  std::optional<double> per_cycle;  // per unit
  std::optional<double> limit_per_cycle;
  std::optional<double> clock_hz;
  std::optional<double> spread;  // the interquartile range of the samples kept, over their median
  std::optional<std::string> instructions;
  std::optional<std::string> note;  // such as that the chip emulates the instruction
  bool lower_bound = false;         // the chip has a faster path that is not implemented
  std::optional<double> latency_cycles;
  std::optional<double> working_set_bytes;  // of all units together
  std::optional<double> intensity;          // FLOP per byte
  std::optional<Slowest> slowest;
  std::vector<Part> parts;
  std::optional<Sustained> sustained;
  std::optional<Counted> counted;
  std::optional<std::string> uncounted;  // why a count that was asked for is missing
  std::optional<LibraryUse> library;

  static void fields(auto& self, auto& key) {
    key.required("id", self.id);
    key.required("scope", self.scope);
    key.required("units", self.units);
    key.required("regime", self.regime);
    key.required("operands", self.operands);
    key.required("status", self.status);
    key.optional("reason", self.reason);
    key.optional("rate", self.rate);
    key.required("unit", self.unit);
    key.optional("per_cycle", self.per_cycle);
    key.optional("limit_per_cycle", self.limit_per_cycle);
    key.optional("clock_hz", self.clock_hz);
    key.optional("spread", self.spread);
    key.optional("instructions", self.instructions);
    key.optional("note", self.note);
    key.optional("lower_bound", self.lower_bound);
    key.optional("latency_cycles", self.latency_cycles);
    key.optional("working_set_bytes", self.working_set_bytes);
    key.optional("intensity", self.intensity);
    key.optional("slowest", self.slowest);
    key.optional("parts", self.parts);
    key.optional("sustained", self.sustained);
    key.optional("counted", self.counted);
    key.optional("uncounted", self.uncounted);
    key.optional("library", self.library);
  }
  bool operator==(const Row&) const = default;
};

enum class RoofKind : std::uint8_t { vector, matrix, no_fma };
constexpr auto names(RoofKind /*tag*/) { return std::array{"vector", "matrix", "no-fma"}; }

// A user's kernel, as they gave it, and the two roofs to hold it against.
struct Point {
  std::string name;
  double flops = 0;
  double bytes = 0;
  double seconds = 0;
  Type type{};
  RoofKind roof = RoofKind::vector;
  std::string level = "dram";  // where its bytes were counted

  // Within these bounds, its rate and its intensity are finite and above zero.
  [[nodiscard]] bool plausible() const {
    return std::min({flops, bytes, seconds}) >= 1e-12 && std::max({flops, bytes, seconds}) <= 1e30;
  }

  static void fields(auto& self, auto& key) {
    key.required("name", self.name);
    key.required("flops", self.flops);
    key.required("bytes", self.bytes);
    key.required("seconds", self.seconds);
    key.required("type", self.type);
    key.optional("roof", self.roof);
    key.optional("level", self.level);
  }
  bool operator==(const Point&) const = default;
};

struct DeviceRecord {
  std::string id;  // cpu, gpu0, gpu1, ...
  std::string name;
  int units = 0;                            // the cores or SMs that this run could use
  std::optional<int> units_present;         // CPU: the cores that the machine shows
  std::optional<int> sockets;               // CPU
  std::optional<bool> virtualized;          // CPU: a hypervisor announces itself
  std::optional<std::string> architecture;  // "Zen 5", or a compute capability such as "9.0"
  std::optional<std::string> uuid;
  std::optional<std::string> pci_id;  // vendor and device, such as "10DE:2330"
  std::optional<std::string> pci_address;
  std::optional<std::string> driver;
  std::optional<std::string> vbios;
  std::optional<double> power_limit_w;  // the enforced one
  std::optional<double> default_power_limit_w;
  std::optional<double> max_clock_hz;  // the driver's word
  std::optional<double> memory_bytes;
  std::optional<bool> ecc;
  std::optional<bool> mig;
  std::vector<std::string> notes;  // sentences that the table prints under the device
  std::vector<Row> rows;
  std::vector<Point> points;
  std::optional<std::string> part;  // its key among the claims, such as h100-sxm
  std::vector<Claim> claims;

  [[nodiscard]] bool is_gpu() const { return id.starts_with("gpu"); }

  static void fields(auto& self, auto& key) {
    key.required("id", self.id);
    key.required("name", self.name);
    key.required("units", self.units);
    key.optional("units_present", self.units_present);
    key.optional("sockets", self.sockets);
    key.optional("virtualized", self.virtualized);
    key.optional("architecture", self.architecture);
    key.optional("uuid", self.uuid);
    key.optional("pci_id", self.pci_id);
    key.optional("pci_address", self.pci_address);
    key.optional("driver", self.driver);
    key.optional("vbios", self.vbios);
    key.optional("power_limit_w", self.power_limit_w);
    key.optional("default_power_limit_w", self.default_power_limit_w);
    key.optional("max_clock_hz", self.max_clock_hz);
    key.optional("memory_bytes", self.memory_bytes);
    key.optional("ecc", self.ecc);
    key.optional("mig", self.mig);
    key.optional("notes", self.notes);
    key.required("rows", self.rows);
    key.optional("points", self.points);
    key.optional("part", self.part);
    key.optional("claims", self.claims);
  }
  bool operator==(const DeviceRecord&) const = default;
};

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
  }
  bool operator==(const Run&) const = default;
};

}  // namespace peakbench
