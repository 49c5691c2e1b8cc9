// symm, syrk, syr2k, trmm and trsm as blocked algorithms that do nearly all their work in gemm.
#pragma once

#include <cstdint>
#include <string>

#include "core/blas/backend.h"
#include "specs/blas_counts.h"

namespace peakbench::blas {

// As the BLAS names them. A routine ignores the one that it lacks.
struct Arguments {
  Matrix a, b, c;
};

void call_library(Backend& backend, specs::Routine routine, const Arguments& arguments);

// Where the symmetric or triangular matrix is cut, again and again, until only blocks on its
// diagonal are left. What each cut leaves below the diagonal is one product.
enum class Cut : std::uint8_t { halves, columns, rows };
constexpr auto names(Cut /*tag*/) { return std::array{"halves", "columns", "rows"}; }

struct Variant {
  Cut cut = Cut::halves;
  Index block = inverted_order;  // a power of two, from inverted_order to 4 * usual_block()
  bool diagonal_by_gemm = true;  // or else by the library's own routine
  bool transposed_copy = false;  // of B, which trmm and trsm need if gemm does the diagonal

  [[nodiscard]] std::string words() const;
};

// About a sixteenth of the order, which leaves that share of the work on the diagonal.
Index usual_block(Index order);

// What any variant needs, with `columns` right-hand sides if the routine works in place.
Index scratch_elements(Index order, Index columns);

void recast(Backend& backend, specs::Routine routine, const Arguments& arguments,
            const Variant& variant, const Matrix& scratch);

}  // namespace peakbench::blas
