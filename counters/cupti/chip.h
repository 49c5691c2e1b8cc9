// One chip's metrics, through CUPTI's host API, which needs no GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

struct CUpti_Profiler_Host_Object;

namespace peakbench::counters::cupti {

// Everything here throws Unavailable.
struct Chip {
  std::string name;                        // such as GH100
  std::vector<std::uint8_t> availability;  // which counters one GPU offers; empty for all

  // The names of its counters, without a roll-up such as ".sum".
  [[nodiscard]] std::set<std::string> counters() const;
};

// The chips that this CUPTI names. It has no metrics for a few of them.
std::vector<std::string> chip_names();

// The chip behind the thread's current context, which is on the CUDA device `device`.
Chip current_chip(int device);

// Counters to collect together, each summed over the whole GPU.
class MetricSet {
 public:
  MetricSet(const Chip& chip, const std::vector<std::string>& counters);

  [[nodiscard]] std::span<const std::uint8_t> configuration() const { return configuration_; }
  [[nodiscard]] std::vector<const char*> metric_names() const;

  // How often the work must run for all of them to be read.
  [[nodiscard]] std::size_t passes() const;

  // Each counter's value in one range of what a profiler collected.
  [[nodiscard]] std::vector<double> evaluate(std::span<const std::uint8_t> data,
                                             std::size_t range) const;

 private:
  std::shared_ptr<CUpti_Profiler_Host_Object> host_;
  std::vector<std::string> metrics_;
  std::vector<std::uint8_t> configuration_;
};

}  // namespace peakbench::counters::cupti
