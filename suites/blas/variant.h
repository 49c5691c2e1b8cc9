// The ways to recast a routine, among which the search chooses.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/blas/elements.h"

namespace peakbench::blas {

// Where the symmetric or triangular matrix is cut, again and again, until only blocks on its
// diagonal are left. What each cut leaves below the diagonal is one product.
enum class Cut : std::uint8_t { halves, columns, rows };
constexpr auto names(Cut /*tag*/) { return std::array{"halves", "columns", "rows"}; }

struct Variant {
  Cut cut = Cut::halves;
  Index block = inverted_order;  // a power of two, from inverted_order to largest_block()
  bool diagonal_by_gemm = true;  // or else by the library's own routine
  bool transposed_copy = false;  // of B, which trmm and trsm need if gemm does the diagonal
  Index strips = 1;              // of the result; with several, gemm does only trsm's diagonal

  [[nodiscard]] std::string words() const;
};

// About a sixteenth of the order, which leaves that share of the work on the diagonal.
Index usual_block(Index order);

// A quarter of the order, or more if that is too small to fill a device.
Index largest_block(Index order);

}  // namespace peakbench::blas
