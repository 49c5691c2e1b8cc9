// What passes between the host and a kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <typeinfo>

namespace peakbench::gpu {

inline constexpr int warp_size = 32;

// A block's own account of its loop. A launch has one block for each SM.
struct BlockReport {
  std::uint64_t start_ns;
  std::uint64_t end_ns;
  std::uint64_t cycles;
  std::uint64_t digest;  // of every thread's results
  std::uint32_t trips;   // counted in the loop, or `not_built`
  std::uint32_t sm;
};

// The kernel's instructions are not in the target that this GPU runs.
inline constexpr std::uint32_t not_built = 0xFFFFFFFF;

// Hands out a streaming kernel's work. Each launch finds it zero, and leaves it so.
struct BatchQueue {
  std::uint32_t tickets;
  std::uint32_t finished_blocks;
};

struct Arguments {
  BlockReport* reports;
  std::uint32_t trips;

  // Word w of thread t is at [w * threads + t]. Every block reads the same operands, and block 0
  // writes the results.
  const std::uint64_t* operands;
  std::uint64_t* results;
  std::uint64_t pairs[2][2];  // of each instruction of a mix
  std::uint64_t texture;
  const std::byte* shared_image;

  // Streaming kernels: the blocks share out the `tiles` tiles of each array.
  std::byte* arrays[3];
  std::uint32_t tiles;
  BatchQueue* queue;
};

// A compiled kernel, and the compute capabilities (90 for 9.0) that it is for.
struct Entry {
  const void* function;
  const std::type_info* body;  // its template argument, which names it in a disassembly
  int threads;
  int first_capability;
  int last_capability;

  [[nodiscard]] bool runs_on(int capability) const {
    return capability >= first_capability && capability <= last_capability;
  }
};

inline constexpr int oldest_capability = 75;
inline constexpr int any_later_capability = 9999;

}  // namespace peakbench::gpu
