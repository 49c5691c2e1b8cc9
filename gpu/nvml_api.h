// The few NVML declarations that we use. Some CUDA toolkits come without nvml.h; a test holds
// these against that header where there is one.
#pragma once

#include <cstdint>

namespace peakbench::gpu::nvml {

using Handle = struct OpaqueDevice*;
using Result = int;

inline constexpr Result success = 0;
inline constexpr unsigned mig_enabled = 1;
inline constexpr int sm_clock = 1;
inline constexpr int gpu_temperature = 0;
inline constexpr unsigned instant_power_field = 186;

inline constexpr unsigned long long clock_setting = 0x2;
inline constexpr unsigned long long power_cap = 0x4;
inline constexpr unsigned long long hardware_slowdown = 0x8;
inline constexpr unsigned long long sync_boost = 0x10;
inline constexpr unsigned long long thermal = 0x20 | 0x40;
inline constexpr unsigned long long power_brake = 0x80;

struct Process {
  unsigned pid;
  unsigned long long memory_bytes;
  unsigned gpu_instance;
  unsigned compute_instance;
};

struct FieldValue {
  unsigned field;
  unsigned scope;
  long long timestamp;
  long long latency;
  int type;
  Result result;
  std::uint64_t value;  // a union, whose unsigned int is the low half
};

}  // namespace peakbench::gpu::nvml
