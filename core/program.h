// The counted work of a user's program, in a saved run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/operation.h"

namespace peakbench {

// FLOPs by type. A type that the source cannot see, or cannot tell from another, is absent. Work
// that may be of either of two types is under their joint key alone.
struct FlopsByType {
  std::optional<double> fp64, fp32, tf32, fp16, bf16, fp8;
  std::optional<double> fp64_or_fp32;  // as AMD's counters give them
  std::optional<double> fp16_or_bf16;  // outside a GPU's tensor cores
  double total = 0;

  static void fields(auto& self, auto& key) {
    key.optional("fp64", self.fp64);
    key.optional("fp32", self.fp32);
    key.optional("tf32", self.tf32);
    key.optional("fp16", self.fp16);
    key.optional("bf16", self.bf16);
    key.optional("fp8", self.fp8);
    key.optional("fp64_or_fp32", self.fp64_or_fp32);
    key.optional("fp16_or_bf16", self.fp16_or_bf16);
    key.required("total", self.total);
  }
  bool operator==(const FlopsByType&) const = default;
};

// The work of one type on one path.
struct Tally {
  Type type{};
  std::optional<Type> or_type;      // the narrower type that it may be in instead
  std::optional<std::string> path;  // x87, scalar, sse, avx or avx512; on a GPU, cuda or tensor
  double operations = 0;            // FLOPs, unless the type is an integer
  std::optional<double> in_fmas;    // those of them that multiply-adds did

  static void fields(auto& self, auto& key) {
    key.required("type", self.type);
    key.optional("or_type", self.or_type);
    key.optional("path", self.path);
    key.required("operations", self.operations);
    key.optional("in_fmas", self.in_fmas);
  }
  bool operator==(const Tally&) const = default;
};

// A function, or all launches of a GPU kernel.
struct Function {
  std::string name;                   // demangled
  std::optional<std::string> object;  // the file that holds it
  double flops = 0;
  std::optional<double> launches;
  std::optional<double> seconds;
  std::optional<double> bytes;

  static void fields(auto& self, auto& key) {
    key.required("name", self.name);
    key.optional("object", self.object);
    key.required("flops", self.flops);
    key.optional("launches", self.launches);
    key.optional("seconds", self.seconds);
    key.optional("bytes", self.bytes);
  }
  bool operator==(const Function&) const = default;
};

struct ProgramCount {
  std::vector<std::string> command;
  std::string device;
  std::optional<double> seconds;         // by the wall clock, with nothing attached
  bool time_given = false;               // by the user, in place of a timed run
  std::optional<double> cpu_seconds;     // of all its threads and children, in the timed run
  std::optional<double> kernel_seconds;  // GPU: the time in which a counted kernel was running
  std::string source;                    // cupti, papi or callgrind
  std::optional<std::string> counter;    // the events read, or the tool's release
  FlopsByType flops;
  std::vector<Tally> tallies;
  std::vector<Function> functions;  // those that did the most FLOPs, in that order
  std::optional<double> launches;   // GPU: those counted
  std::optional<double> bytes;      // to and from the device's memory
  bool bytes_given = false;
  std::vector<std::string> uncounted;  // each names work that the totals lack, in a sentence
  std::vector<std::string> notes;

  static void fields(auto& self, auto& key) {
    key.required("command", self.command);
    key.required("device", self.device);
    key.optional("seconds", self.seconds);
    key.optional("time_given", self.time_given);
    key.optional("cpu_seconds", self.cpu_seconds);
    key.optional("kernel_seconds", self.kernel_seconds);
    key.required("source", self.source);
    key.optional("counter", self.counter);
    key.required("flops", self.flops);
    key.optional("tallies", self.tallies);
    key.optional("functions", self.functions);
    key.optional("launches", self.launches);
    key.optional("bytes", self.bytes);
    key.optional("bytes_given", self.bytes_given);
    key.optional("uncounted", self.uncounted);
    key.optional("notes", self.notes);
  }
  bool operator==(const ProgramCount&) const = default;
};

}  // namespace peakbench
