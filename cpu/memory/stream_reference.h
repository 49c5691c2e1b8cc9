// What a streaming loop must compute, worked out on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cpu/memory/stream_plan.h"

namespace peakbench::cpu {

// Random registers, with which the sweep's values stay finite and every step moves them.
StreamState initial_stream_state();

class StreamReference {
 public:
  // Follows `trips` trips from `start`, no more than a pass. It reads memory and does not write it.
  StreamReference(const StreamPlan& plan, const StreamState& start, std::uint64_t trips);

  // Clears what those trips will store, so that an earlier run cannot answer for the next.
  void erase_stores() const;

  [[nodiscard]] bool stores_match() const;
  [[nodiscard]] bool matches(const StreamState& end) const;  // registers, cursor and stores

 private:
  struct Store {
    std::byte* address = nullptr;
    StreamState::Vector values{};
  };

  void follow(const StreamPlan& plan, const StreamStep& step);

  std::size_t vector_bytes_;
  StreamState state_;
  std::vector<Store> stores_;
};

}  // namespace peakbench::cpu
