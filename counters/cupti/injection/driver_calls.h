// The driver's calls that launch kernels or wait for them. The runtime and every library use these.
#pragma once

#include <cupti.h>

#include <span>

namespace peakbench::counters::cupti {

struct LaunchCall {
  CUpti_CallbackId id;
  CUstream (*stream)(const void* parameters);
  CUfunction (*function)(const void* parameters);  // null for a graph
  bool graph = false;
};

std::span<const LaunchCall> launch_calls();
std::span<const CUpti_CallbackId> instantiating_calls();
std::span<const CUpti_CallbackId> waiting_calls();

}  // namespace peakbench::counters::cupti
