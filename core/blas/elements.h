// What is done to a matrix element by element, written once for host and device code.
#pragma once

#include <array>
#include <cstdint>

#include "core/blas/matrix.h"

namespace peakbench::blas {

// Each element is a hash of its place, so an input is restored without keeping a copy.
struct Fill {
  std::uint64_t seed = 0;
  double scale = 1;       // the values are uniform between -scale and scale
  double diagonal = 0;    // added on the diagonal
  Index column_mask = 0;  // a column whose number has any of these bits is zero

  [[nodiscard]] constexpr double at(Index row, Index column) const {
    const double shift = row == column ? diagonal : 0;
    if ((column & column_mask) != 0) return shift;
    // SplitMix64's mixing function.
    std::uint64_t hash = (seed << 62) + static_cast<std::uint64_t>((column << 31) + row + 1);
    hash *= 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 30)) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ (hash >> 27)) * 0x94D049BB133111EBU;
    return shift +
           scale * 0x1p-63 * static_cast<double>(static_cast<std::int64_t>(hash ^ (hash >> 31)));
  }
};

// `lower` and `upper` include the diagonal. `magnitudes` is the whole, without signs.
enum class Region : std::uint8_t { whole, lower, below, upper, above, magnitudes };

constexpr double within(Region region, Index row, Index column, double value) {
  switch (region) {
    case Region::lower:
      return row >= column ? value : 0;
    case Region::below:
      return row > column ? value : 0;
    case Region::upper:
      return row <= column ? value : 0;
    case Region::above:
      return row < column ? value : 0;
    case Region::magnitudes:
      return value < 0 ? -value : value;
    case Region::whole:
      break;
  }
  return value;
}

enum class Transform : std::uint8_t {
  copy,
  transpose,
  lower,           // the lower triangle, with zeros above it
  mirror,          // the symmetric matrix that the lower triangle stands for
  invert,          // the inverse of a lower triangle of order inverted_order
  add_lower,       // adds the source to the target's lower triangle
  add_lower_both,  // adds the source and its transpose
};

inline constexpr Index inverted_order = 16;

// Forward substitution down one column of the identity.
constexpr double inverse_element(Index row, Index column, const auto& source) {
  std::array<double, inverted_order> solution{};
  for (Index i = column; i <= row; ++i) {
    double sum = i == column ? 1 : 0;
    for (Index j = column; j < i; ++j) sum -= source(i, j) * solution[j];
    solution[i] = sum / source(i, i);
  }
  return solution[row];
}

// The target's new element. `source` and `target` read an element by its row and column.
constexpr double transformed(Transform transform, Index i, Index j, const auto& source,
                             const auto& target) {
  switch (transform) {
    case Transform::transpose:
      return source(j, i);
    case Transform::lower:
      return i >= j ? source(i, j) : 0;
    case Transform::mirror:
      return i >= j ? source(i, j) : source(j, i);
    case Transform::invert:
      return inverse_element(i, j, source);
    case Transform::add_lower:
      return target(i, j) + (i >= j ? source(i, j) : 0);
    case Transform::add_lower_both:
      return target(i, j) + (i >= j ? source(i, j) + source(j, i) : 0);
    case Transform::copy:
      break;
  }
  return source(i, j);
}

}  // namespace peakbench::blas
