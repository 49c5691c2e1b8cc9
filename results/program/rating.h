// A counted program under its device's ceilings.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/record.h"
#include "results/outcome.h"

namespace peakbench::results {

// The labels, among those of `rows`, of the ceilings that the program's work is held against, and
// for a roofline those of the memory's.
std::set<std::string> ceiling_labels(const ProgramCount& program, const std::vector<Row>& rows,
                                     bool roofline);

// What a program's rate is made of: its FLOPs, or if it did none, its integer operations.
struct RatedWork {
  explicit RatedWork(const ProgramCount& program);

  double operations = 0;
  std::string unit = "FLOP";
};

// The rate with each kind of the program's work done at its own ceiling.
struct MixedCeiling {
  double rate = 0;
  bool at_least = false;
  std::vector<Row> rows;  // the one that takes the longest first
};

// Nothing if the program did no work, or if the device lacks a ceiling for some of it.
std::optional<MixedCeiling> ceiling_of(const ProgramCount& program, const DeviceRecord& device);

// The same for one of a CPU's several cores.
std::optional<MixedCeiling> one_core_ceiling_of(const ProgramCount& program,
                                                const DeviceRecord& device);

// Nothing unless its bytes are known. Its roof is that of the work that takes the longest.
std::optional<Point> point_of(const ProgramCount& program, const DeviceRecord& device);

// Whether no chip like this one can have done the work in the program's time.
bool is_impossible(const ProgramCount& program, const DeviceRecord& device);

// The program that a run's outputs are about, if its device is this one. A check is about claims.
const ProgramCount* program_on(const Run& run, const DeviceRecord& device);

ExitCode outcome(const ProgramCount& program, const DeviceRecord& device);

}  // namespace peakbench::results
