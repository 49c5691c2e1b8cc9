// A loop that streams through memory, as a list of steps, before any encoding.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/operation.h"

namespace peakbench::cpu {

inline constexpr std::size_t line_bytes = 64;

enum class Access : std::uint8_t { read, write, copy, triad };
constexpr auto names(Access /*tag*/) { return std::array{"read", "write", "copy", "triad"}; }

struct Traffic {
  Access access{};
  bool non_temporal = false;  // the stores go past the caches

  [[nodiscard]] std::size_t sources() const;
  [[nodiscard]] bool stores() const { return access != Access::read; }
  [[nodiscard]] std::size_t arrays() const { return sources() + (stores() ? 1 : 0); }
  [[nodiscard]] std::string pattern() const;  // such as "copy-nt"
};

inline constexpr std::array<Traffic, 7> all_traffic{{{Access::read},
                                                     {Access::write},
                                                     {Access::copy},
                                                     {Access::triad},
                                                     {Access::write, true},
                                                     {Access::copy, true},
                                                     {Access::triad, true}}};

// The widest registers that a processor has.
struct StreamPath {
  std::string name;
  std::size_t vector_bytes = 0;
  std::size_t chains = 0;  // the registers that carry data: a multiple of 4, enough to hide latency
  bool fused = false;      // a multiply and an add round once
  // An FMA overwrites its addend, so a spin is x += factor * addend, which needs no copy.
  bool accumulates = false;
  // One instruction folds in two vectors. With one each, a Xeon's two 512-bit ports fall a fifth
  // behind its loads from L1.
  bool folds_pairs = false;
};

// The order of the accesses. It changes their speed and never their number.
struct Tactic {
  // Of each array in the loop's body: 4, the path's chains, or 0 for a whole trip. A long body has
  // less overhead, and a short one has strides that the hardware's prefetchers follow.
  std::size_t lines = 0;
  std::size_t streams = 1;  // 1, 2 or 4: the parts of each array that advance side by side
  int prefetch_level = 0;   // the cache that software asks each line into, or 0 for none
};

// `x` is a chain's register, and `m` the vector in memory.
struct StreamStep {
  enum class Action : std::uint8_t {
    load,          // x = m
    fold,          // x ^= m, and the chain before x too if the path folds pairs
    multiply_add,  // x = x * factor + m
    store,         // m = x
    prefetch,      // m's line
    spin,          // x = x * factor + addend on every chain, StreamPlan::spins() times
  } action{};
  std::size_t chain = 0;
  std::size_t offset = 0;  // of m, from the cursor
};

// A thread's working set is the sources and then the destination, each cut into streams. The
// cursor goes round the first stream, and the others lie at fixed distances from it.
struct StreamPlan {
  StreamPath path;
  Traffic traffic;
  Tactic tactic;
  std::size_t room_bytes = 0;  // that the working set may take
  int fmas_per_element = 0;    // for the sweep: for each element that is loaded or stored

  // A trip moves the same bytes whatever the traffic and the tactic.
  [[nodiscard]] std::size_t trip_bytes() const { return 6 * path.chains * line_bytes; }
  [[nodiscard]] std::size_t bodies_per_trip() const;
  [[nodiscard]] std::size_t trips_per_pass() const;
  [[nodiscard]] std::size_t working_set_bytes() const { return trips_per_pass() * trip_bytes(); }
  [[nodiscard]] std::size_t advance_bytes() const;  // of the cursor, in a trip
  [[nodiscard]] std::size_t stream_bytes() const { return trips_per_pass() * advance_bytes(); }
  [[nodiscard]] std::size_t spins() const;
  [[nodiscard]] double intensity() const;  // of the sweep, in FLOP per byte

  [[nodiscard]] std::vector<StreamStep> steps()
      const;  // of the body, after which the cursor advances

  // Summed from the steps: bytes, or for the sweep FLOPs.
  [[nodiscard]] std::vector<Work> work() const;
};

// What a loop takes up before its first trip, and puts back after its last.
struct alignas(128) StreamState {
  using Vector = std::array<double, line_bytes / sizeof(double)>;  // a narrower path uses its start

  std::array<Vector, 24> chains{};
  Vector factor{};
  Vector addend{};
  std::byte* memory = nullptr;
  std::size_t cursor = 0;  // from `memory`
};

}  // namespace peakbench::cpu
