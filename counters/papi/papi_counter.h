// Counts a program with the CPU's hardware counters.
#pragma once

#include <utility>

#include "counters/papi/hybrid.h"
#include "counters/papi/meters.h"
#include "counters/program_counter.h"

namespace peakbench::counters::papi {

class PapiCounter : public ProgramCounter {
 public:
  // `passes` hold every event of the meters, and the program runs once for each.
  PapiCounter(std::vector<Meter> meters, std::vector<Pass> passes, Cpus blind)
      : meters_(std::move(meters)), passes_(std::move(passes)), blind_(std::move(blind)) {}

  [[nodiscard]] std::optional<std::string> notice() const override;
  ProgramCount count(const RunProgram& run, const std::filesystem::path& scratch) override;

 private:
  [[nodiscard]] std::vector<std::string> notes() const;

  std::vector<Meter> meters_;
  std::vector<Pass> passes_;
  Cpus blind_;
};

}  // namespace peakbench::counters::papi
