// A device's roofs and ridge points, and the roof that bounds a user's kernel.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/record.h"

namespace peakbench::results {

// From the innermost outward. The host link is no roof: no kernel computes across it.
inline constexpr std::array<std::string_view, 5> memory_levels{"shared", "l1", "l2", "l3", "dram"};

constexpr std::string_view roof_words(RoofKind kind) {
  return kind == RoofKind::no_fma ? "no-FMA" : name(kind);
}

// The row that sets a roof. It points into the device's record.
struct Roof {
  const Row* row = nullptr;

  [[nodiscard]] double rate() const { return *row->rate; }

  // Whether the true roof may be higher: the row was disturbed, or a faster path exists.
  [[nodiscard]] bool at_least() const;

  // The row's name in words, with its conditions unless they are a burst on random operands.
  [[nodiscard]] std::string label() const;
};

struct ComputeRoof : Roof {
  RoofKind kind{};
  Type type{};
};

struct MemoryRoof : Roof {
  std::string_view level;
};

// The intensity at which two roofs meet, in operations per byte.
inline double ridge(const ComputeRoof& compute, const MemoryRoof& memory) {
  return compute.rate() / memory.rate();
}

// The figure, with a sign where a roof is only a lower bound.
std::string ridge_words(const ComputeRoof& compute, const MemoryRoof& memory);

// A user's kernel under its two roofs.
struct Placement {
  const Point* point = nullptr;
  ComputeRoof compute;
  MemoryRoof memory;

  [[nodiscard]] double intensity() const { return point->flops / point->bytes; }
  [[nodiscard]] double rate() const { return point->flops / point->seconds; }
  [[nodiscard]] bool memory_bound() const { return intensity() < ridge(compute, memory); }
  [[nodiscard]] const Roof& bound() const;

  // The height of the bounding roof at the kernel's intensity.
  [[nodiscard]] double attainable() const;
  [[nodiscard]] double share() const { return rate() / attainable(); }
};

// A view of one device's record, which must outlive it.
struct Roofline {
  explicit Roofline(const DeviceRecord& device);

  std::vector<ComputeRoof> compute;  // highest first
  std::vector<MemoryRoof> memory;    // from the innermost level outward
  std::vector<const Row*> sweep;

  // A roofline needs both kinds of roof.
  [[nodiscard]] bool complete() const { return !compute.empty() && !memory.empty(); }

  // What an incomplete one lacks, and how to get it.
  [[nodiscard]] std::string_view lack() const;

  // The level that ridge points refer to: DRAM, in any run that has it.
  [[nodiscard]] const MemoryRoof& outermost() const { return memory.back(); }

  // Null if there is none.
  [[nodiscard]] const ComputeRoof* find(RoofKind kind, Type type) const;

  // Nothing if one of the point's two roofs is not here.
  [[nodiscard]] std::optional<Placement> place(const Point& point) const;

  // Which roof that is, and those that are here in its stead.
  [[nodiscard]] std::string why_unplaced(const Point& point) const;
};

}  // namespace peakbench::results
