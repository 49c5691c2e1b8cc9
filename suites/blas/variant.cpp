#include "suites/blas/variant.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/names.h"

namespace peakbench::blas {

std::string Variant::words() const {
  return fmt::format("cut by {} into blocks of {}, the diagonal ones by {}{}{}", name(cut), block,
                     diagonal_by_gemm ? "gemm" : "the library's routine",
                     transposed_copy ? " on a transposed copy" : "",
                     strips > 1 ? fmt::format(", in {} strips", strips) : "");
}

Index usual_block(Index order) {
  return std::max(inverted_order,
                  static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(order / 16))));
}

Index largest_block(Index order) {
  return std::max(4 * usual_block(order), std::min<Index>(16 * usual_block(order), 1024));
}

}  // namespace peakbench::blas
