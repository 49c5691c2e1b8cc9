#include "suites/blas/recast.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace peakbench::blas {
namespace {

using specs::Routine;

// A range of the rows of every operand.
struct Span {
  Index first = 0;
  Index size = 0;
};

Matrix band(const Matrix& matrix, Span span) { return matrix.band(span.first, span.size); }
Matrix block(const Matrix& matrix, Span rows, Span columns) {
  return matrix.block(rows.first, columns.first, rows.size, columns.size);
}

// Whole cache lines, and never a power of two apart.
Index padded(Index rows) { return ((rows + 31) / 32 | 1) * 32; }

class Recasting {
 public:
  Recasting(Backend& backend, Routine routine, const Arguments& arguments, const Variant& variant,
            const Matrix& scratch)
      : backend_(backend),
        routine_(routine),
        a_(arguments.a),
        b_(arguments.b),
        c_(arguments.c),
        variant_(variant) {
    // With the block size as its stride, a square matrix keeps just the blocks on its diagonal.
    const Index size = variant.block;
    const Index order = a_.rows / size * size;
    diagonal_ = {scratch.data, scratch.type, order, order, size};
    partial_ = {diagonal_.address(order, order), scratch.type, order, order, size};
    const Index rows = variant.transposed_copy ? b_.columns : order;
    copy_ = {partial_.address(order, order), scratch.type, rows,
             variant.transposed_copy ? order : b_.columns, padded(rows)};
  }

  void run() {
    const bool batched = variant_.diagonal_by_gemm && diagonal_.rows > 0;
    if (batched) batch_diagonal();
    divide({0, a_.rows});
    if (batched && routine_ == Routine::trsm) backend_.transform(copying(), copy_, whole_bands());
  }

 private:
  [[nodiscard]] Transform copying() const {
    return variant_.transposed_copy ? Transform::transpose : Transform::copy;
  }
  [[nodiscard]] Matrix whole_bands() const { return b_.band(0, diagonal_.rows); }

  // gemm cannot work in place, so trmm reads its B from a copy, and trsm gathers its solution in
  // one.
  [[nodiscard]] Matrix right_factor(Span span) const {
    if (!variant_.diagonal_by_gemm) return band(b_, span);
    if (!variant_.transposed_copy) return band(copy_, span);
    return copy_.block(0, span.first, copy_.rows, span.size).transpose();
  }

  // The diagonal blocks are too small to fill a device one at a time, so they are done together.
  // Only trsm's depend on each other; here they are inverted.
  void batch_diagonal() {
    const Index size = variant_.block;
    const Matrix blocks = diagonal_.diagonal_blocks(size);
    if (routine_ == Routine::symm) {
      backend_.transform(Transform::mirror, a_.diagonal_blocks(size), blocks);
      backend_.gemm(1, blocks, b_.bands(size), 1, c_.bands(size));
    } else if (routine_ == Routine::syrk || routine_ == Routine::syr2k) {
      const bool two = routine_ == Routine::syr2k;
      backend_.gemm(1, a_.bands(size), (two ? b_ : a_).bands(size).transpose(), 0, blocks);
      backend_.transform(two ? Transform::add_lower_both : Transform::add_lower, blocks,
                         c_.diagonal_blocks(size));
    } else {
      backend_.transform(Transform::lower, a_.diagonal_blocks(size), blocks);
      if (routine_ == Routine::trsm) invert_diagonal();
      if (routine_ == Routine::trmm) multiply_diagonal(blocks);
    }
  }

  void multiply_diagonal(const Matrix& blocks) {
    backend_.transform(copying(), whole_bands(), copy_);
    Matrix factors = right_factor({0, blocks.rows});
    factors.count = blocks.count;
    factors.step = blocks.rows * (factors.transposed ? factors.stride : 1);
    backend_.gemm(1, blocks, factors, 0, b_.bands(blocks.rows));
  }

  // The inverse of [P 0; Q R] is [P⁻¹ 0; -R⁻¹ Q P⁻¹, R⁻¹], so two products double the order of
  // every inverted block at once.
  void invert_diagonal() {
    backend_.transform(Transform::invert,
                       a_.band(0, diagonal_.rows).diagonal_blocks(inverted_order),
                       diagonal_.diagonal_blocks(inverted_order));
    for (Index size = inverted_order; size < variant_.block; size *= 2) {
      const Matrix pairs = diagonal_.diagonal_blocks(2 * size);
      const Matrix corner = pairs.block(size, 0, size, size);
      const Matrix product = partial_.diagonal_blocks(2 * size).block(0, 0, size, size);
      backend_.gemm(1, corner, pairs.block(0, 0, size, size), 0, product);
      backend_.gemm(-1, pairs.block(size, size, size, size), product, 0, corner);
    }
  }

  void divide(Span span) {
    const Index blocks = (span.size + variant_.block - 1) / variant_.block;
    if (blocks == 1) {
      do_diagonal(span);
      return;
    }
    Index upper_blocks = variant_.cut == Cut::columns ? 1 : blocks - 1;
    if (variant_.cut == Cut::halves) upper_blocks = blocks / 2;
    const Span upper{span.first, upper_blocks * variant_.block};
    const Span lower{upper.first + upper.size, span.size - upper.size};
    // trmm overwrites rows of B that the rows below them still need.
    const bool upwards = routine_ == Routine::trmm;
    divide(upwards ? lower : upper);
    do_below_diagonal(upper, lower);
    divide(upwards ? upper : lower);
  }

  void do_below_diagonal(Span upper, Span lower) {
    if (routine_ == Routine::symm) {
      backend_.gemm(1, block(a_, lower, upper), band(b_, upper), 1, band(c_, lower));
      backend_.gemm(1, block(a_, lower, upper).transpose(), band(b_, lower), 1, band(c_, upper));
    } else if (routine_ == Routine::syrk) {
      backend_.gemm(1, band(a_, lower), band(a_, upper).transpose(), 1, block(c_, lower, upper));
    } else if (routine_ == Routine::syr2k) {
      backend_.gemm(1, band(a_, lower), band(b_, upper).transpose(), 1, block(c_, lower, upper));
      backend_.gemm(1, band(b_, lower), band(a_, upper).transpose(), 1, block(c_, lower, upper));
    } else {
      backend_.gemm(routine_ == Routine::trsm ? -1 : 1, block(a_, lower, upper),
                    right_factor(upper), 1, band(b_, lower));
    }
  }

  void do_diagonal(Span span) {
    const bool update = routine_ == Routine::syrk || routine_ == Routine::syr2k;
    if (!variant_.diagonal_by_gemm || span.size < variant_.block) {
      call_library(backend_, routine_,
                   {update ? band(a_, span) : block(a_, span, span), band(b_, span),
                    update ? block(c_, span, span) : band(c_, span)});
    } else if (routine_ == Routine::trsm && variant_.transposed_copy) {
      backend_.gemm(1, band(b_, span).transpose(), block(diagonal_, span, span).transpose(), 0,
                    right_factor(span).transpose());
    } else if (routine_ == Routine::trsm) {
      backend_.gemm(1, block(diagonal_, span, span), band(b_, span), 0, right_factor(span));
    }
  }

  Backend& backend_;
  Routine routine_;
  Matrix a_, b_, c_;
  Variant variant_;
  Matrix diagonal_, partial_, copy_;
};

}  // namespace

void call_library(Backend& backend, Routine routine, const Arguments& arguments) {
  const auto& [a, b, c] = arguments;
  if (routine == Routine::symm) backend.symm(a, b, c);
  if (routine == Routine::syrk) backend.syrk(a, c);
  if (routine == Routine::syr2k) backend.syr2k(a, b, c);
  if (routine == Routine::trmm) backend.trmm(a, b);
  if (routine == Routine::trsm) backend.trsm(a, b);
}

std::string Variant::words() const {
  return fmt::format("cut by {} into blocks of {}, the diagonal ones by {}{}", name(cut), block,
                     diagonal_by_gemm ? "gemm" : "the library's routine",
                     transposed_copy ? " on a transposed copy" : "");
}

Index usual_block(Index order) {
  return std::max(inverted_order,
                  static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(order / 16))));
}

Index scratch_elements(Index order, Index columns) {
  const Index block = 4 * usual_block(order);
  return 2 * order * (block + 1) + (columns > 0 ? padded(order) * padded(columns) : 0);
}

void recast(Backend& backend, Routine routine, const Arguments& arguments, const Variant& variant,
            const Matrix& scratch) {
  Recasting(backend, routine, arguments, variant, scratch).run();
}

}  // namespace peakbench::blas
