// Joins the logs of a program's runs into its count, and finds what they lack.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/program.h"
#include "counters/cupti/injection_settings.h"
#include "counters/cupti/launch_log.h"
#include "counters/cupti/program_terms.h"

namespace peakbench::counters::cupti {

class ProgramSums {
 public:
  // Throws Unavailable if the traced run launched nothing on the GPU.
  explicit ProgramSums(LaunchLog trace);

  // Throws Unavailable if nothing was counted, or if this run did other work than the traced one.
  void add(Mode mode, const std::vector<std::string>& counters, const LaunchLog& log);

  // Of each counter read so far.
  [[nodiscard]] const std::map<std::string, double>& totals() const { return totals_; }

  [[nodiscard]] ProgramCount result(const std::vector<Term>& terms) const;

 private:
  void note_gaps(const LaunchLog& log);
  void compare_launches(const LaunchLog& log);
  [[nodiscard]] std::vector<Function> functions(const std::vector<Term>& terms) const;
  [[nodiscard]] std::vector<std::string> uncounted() const;

  LaunchLog trace_;
  std::map<std::string, double> totals_;
  std::map<std::string, std::map<std::string, double>> by_kernel_;  // and then by counter

  // Each is the most that any run showed.
  std::map<std::string, double> missed_;  // by reason
  double missed_graph_kernels_ = 0;
  double differing_launches_ = 0;
  bool graphs_unpatched_ = false;
  bool abrupt_end_ = false;
};

}  // namespace peakbench::counters::cupti
