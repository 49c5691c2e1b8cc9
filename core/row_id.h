// What a row's id says: its parts, its place among the ceilings, and its name in plain words.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/operation.h"

namespace peakbench {

enum class Role : std::uint8_t {
  vector,      // FMA or dot product: a type's ordinary ceiling
  matrix,      // dense tensor cores or AMX
  sparse,      // 2:4 sparse tensor cores, never shown as a dense ceiling
  no_fma,      // MUL only or ADD only
  dual_issue,  // two kinds of arithmetic at once, never shown as the FMA ceiling
  texture,
  memory,
  sweep,
  library,  // what a BLAS or LAPACK routine attains, never a ceiling
  other,    // divides, special functions, conversions
};

// `pattern.type.path[.variant]`, or `pattern.level` for memory. A mix joins its patterns, and its
// types where they differ, with `+`. The variant of a matrix row is its accumulator, given only
// where that is FP16.
struct RowId {
  explicit RowId(std::string_view id);

  std::string pattern;
  std::string type_name;  // empty for memory
  std::string path;       // for memory, the level: shared, l1, l2, l3, dram or link
  std::string variant;

  // The type of the inputs; for a mix, of its first part.
  [[nodiscard]] std::optional<Type> type() const;
  [[nodiscard]] Role role() const;

  // Such as "FP64 FMA". Rows that differ only in path or encoding share a label, and the fastest
  // of them is that label's ceiling.
  [[nodiscard]] std::string label() const;
};

}  // namespace peakbench
