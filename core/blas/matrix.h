// A view of a column-major matrix, or of a batch of them, in the memory of a CPU or GPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/operation.h"

namespace peakbench::blas {

using Index = std::int64_t;

struct Matrix {
  std::byte* data = nullptr;
  Type type{};
  Index rows = 0;
  Index columns = 0;
  Index stride = 0;         // elements from one column to the next
  Index count = 1;          // the members of a batch
  Index step = 0;           // elements from one member to the next
  bool transposed = false;  // a product uses its transpose; the sizes are as it is stored

  [[nodiscard]] constexpr Index index(Index row, Index column, Index member = 0) const {
    return row + column * stride + member * step;
  }
  [[nodiscard]] std::byte* address(Index row, Index column, Index member = 0) const {
    return data + index(row, column, member) * (bits(type) / 8);
  }

  // The same block of every member.
  [[nodiscard]] Matrix block(Index row, Index column, Index height, Index width) const {
    return {address(row, column), type, height, width, stride, count, step};
  }
  [[nodiscard]] Matrix band(Index row, Index height) const {
    return block(row, 0, height, columns);
  }

  // These two make a batch of the whole pieces of `size` rows.
  [[nodiscard]] Matrix bands(Index size) const {
    return {data, type, size, columns, stride, rows / size, size};
  }
  [[nodiscard]] Matrix diagonal_blocks(Index size) const {
    return {data, type, size, size, stride, rows / size, size * (stride + 1)};
  }

  [[nodiscard]] Matrix transpose() const {
    Matrix other = *this;
    other.transposed = !transposed;
    return other;
  }
  [[nodiscard]] Index inner_size() const { return transposed ? rows : columns; }
};

}  // namespace peakbench::blas
