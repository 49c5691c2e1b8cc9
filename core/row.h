// One row of a saved run: what was measured, its figures and their evidence.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/names.h"
#include "core/operation.h"

namespace peakbench {

enum class Status : std::uint8_t { ok, disturbed, skipped, failed };
constexpr auto names(Status /*tag*/) { return std::array{"ok", "disturbed", "skipped", "failed"}; }

enum class Regime : std::uint8_t { burst, sustained };
constexpr auto names(Regime /*tag*/) { return std::array{"burst", "sustained"}; }

enum class Operands : std::uint8_t { random, zero };
constexpr auto names(Operands /*tag*/) { return std::array{"random", "zero"}; }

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

}  // namespace peakbench
