// One GPU: its properties, and the launching of kernels on it.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/kernel.h"
#include "gpu/cuda/runtime.h"
#include "gpu/kernels/launch.h"
#include "gpu/management.h"

namespace peakbench::gpu {

// A launch of about a millisecond makes its start and end cost under 0.1%, and is far from any
// watchdog.
inline constexpr SamplingPlan launch_plan{.sample_seconds = 1e-3,
                                          .quorum = 5,
                                          .max_samples = 10,
                                          .tolerance = 0.003,
                                          .attempts = 3,
                                          .sustained_sample_seconds = 20e-3};

// Tensor cores pull the clock down within milliseconds, and it takes a while to come back.
inline constexpr double tensor_rest_seconds = 0.05;

class Card {
 public:
  // Creates no context, so that listing is quick.
  explicit Card(int ordinal);

  [[nodiscard]] int ordinal() const { return ordinal_; }
  [[nodiscard]] const cudaDeviceProp& properties() const { return properties_; }
  [[nodiscard]] int sms() const { return properties_.multiProcessorCount; }
  [[nodiscard]] int capability() const { return (10 * properties_.major) + properties_.minor; }
  [[nodiscard]] const std::string& uuid() const { return uuid_; }
  [[nodiscard]] const Management& management() const { return management_; }

  // Makes this the calling thread's GPU, and looks for other processes on it. Each kernel does
  // this first.
  void activate();
  [[nodiscard]] bool has_context() const { return report_memory_.has_value(); }

  // Runs one block on each SM, and waits. The reports last until the next launch.
  std::span<const BlockReport> launch(const Entry& entry, Arguments arguments, std::uint64_t trips);

  // The last launch as a sample.
  [[nodiscard]] Sample sample(double operations_per_trip) const;

  [[nodiscard]] bool shared() const { return shared_; }

 private:
  int ordinal_;
  cudaDeviceProp properties_;
  std::string uuid_;
  Management management_;
  std::optional<Memory> report_memory_;
  std::span<BlockReport> reports_;
  double host_seconds_ = 0;
  bool shared_ = false;
  double rated_clock_hz_ = 0;  // asked for only once it is shared
};

}  // namespace peakbench::gpu
