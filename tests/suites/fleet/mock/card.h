// The one card of the mock NVML, which a test sets as it likes.
#pragma once

#include <array>

namespace peakbench::mock {

// The mock knows "GPU-card", and "MIG-slice" in MIG mode. Process 4242 is /usr/bin/python3.
struct Card {
  bool starts = true;
  bool mig = false;
  bool old_driver = false;  // no instant power, and only the old name for throttle reasons
  unsigned long long throttle_bits = 0;
  std::array<unsigned, 8> pids{};        // up to the first zero
  std::array<unsigned, 8> slice_pids{};  // likewise
};

}  // namespace peakbench::mock
