// Counts a program's GPU work over several runs of it, each with the injection library attached.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "counters/cupti/program_terms.h"
#include "counters/program_counter.h"

namespace peakbench::counters::cupti {

// A run of the program costs seconds. Replaying a kernel for each pass costs 40 ms a launch, and a
// copy of the GPU's memory, so the program is run again instead wherever that can be done.
class InjectedCounter : public ProgramCounter {
 public:
  struct Setup {
    std::string library;  // the injection library's path
    std::string gpu_uuid;
    std::vector<Term> terms;
    std::function<bool(const std::vector<std::string>&)> fit_one_pass;
  };

  explicit InjectedCounter(Setup setup) : setup_(std::move(setup)) {}

  [[nodiscard]] std::optional<std::string> notice() const override {
    return "Counting on a GPU takes 3 more runs of the program, and up to 12 with CUDA graphs or "
           "several kinds of tensor work.";
  }

  ProgramCount count(const RunProgram& run, const std::filesystem::path& scratch) override;

 private:
  Setup setup_;
};

}  // namespace peakbench::counters::cupti
