#include "suites/blas/recast.h"

#include <algorithm>

namespace peakbench::blas {
namespace {

using specs::Routine;

// A range of the rows of every operand.
struct Span {
  Index first = 0;
  Index size = 0;

  [[nodiscard]] Index end() const { return first + size; }
};

Span part_of(Index size, Index part, Index parts) {
  const Index first = size * part / parts;
  return {first, size * (part + 1) / parts - first};
}

Matrix band(const Matrix& matrix, Span span) { return matrix.band(span.first, span.size); }
Matrix block(const Matrix& matrix, Span rows, Span columns) {
  return matrix.block(rows.first, columns.first, rows.size, columns.size);
}

bool updates_rank(Routine routine) { return routine == Routine::syrk || routine == Routine::syr2k; }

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

  // A threaded gemm spends much of a small product on keeping its threads in step, so each core
  // gets products of its own.
  void run_in_strips(Index strips) {
    if (variant_.diagonal_by_gemm) {
      backend_.share(strips, [&](Index strip) {
        const Span blocks = part_of(diagonal_.rows / variant_.block, strip, strips);
        if (blocks.size > 0)
          invert_diagonal({blocks.first * variant_.block, blocks.size * variant_.block});
      });
    }
    backend_.share(strips, [&](Index strip) {
      if (updates_rank(routine_)) {
        update_strip(strip, strips);
        return;
      }
      Recasting own = *this;
      own.copy_.stride = std::min(variant_.block, copy_.stride);
      for (Matrix* matrix : {&own.b_, &own.c_, &own.copy_}) {
        *matrix = block(*matrix, {0, matrix->rows}, part_of(matrix->columns, strip, strips));
      }
      own.divide({0, a_.rows});
    });
  }

 private:
  // A strip of syrk's or syr2k's triangle. A tall one leaves its lower end to the short one
  // opposite, so that all have equal work.
  void update_strip(Index strip, Index strips) {
    const Index order = a_.rows;
    const Index opposite = strips - 1 - strip;
    const Index fair_rows = (order - order / strips) / 2;
    const auto update = [&](Span columns, Index first, Index end) {
      if (first < end) do_below_diagonal(columns, {first, end - first});
    };
    const Span own = part_of(order, strip, strips);
    divide(own);
    update(own, own.end(), strip < opposite ? std::min(order, own.end() + fair_rows) : order);
    const Span tall = part_of(order, opposite, strips);
    if (opposite < strip) update(tall, tall.end() + fair_rows, order);
  }

  [[nodiscard]] bool in_place() const {
    return routine_ == Routine::trmm || routine_ == Routine::trsm;
  }
  [[nodiscard]] Transform copying() const {
    return variant_.transposed_copy ? Transform::transpose : Transform::copy;
  }
  [[nodiscard]] Matrix whole_bands() const { return b_.band(0, diagonal_.rows); }

  // gemm cannot work in place, so trmm reads its B from a copy, and trsm gathers its solution in
  // one.
  [[nodiscard]] Matrix right_factor(Span span) const {
    if (!variant_.diagonal_by_gemm || variant_.strips > 1) return band(b_, span);
    if (!variant_.transposed_copy) return band(copy_, span);
    return copy_.block(0, span.first, copy_.rows, span.size).transpose();
  }

  // The diagonal blocks are too small to fill a device one at a time, so they are done together.
  // Only trsm's depend on each other; here they are inverted.
  void batch_diagonal() {
    if (routine_ == Routine::trsm) {
      invert_diagonal({0, diagonal_.rows});
    } else if (routine_ == Routine::trmm) {
      multiply_diagonal();
    } else {
      add_diagonal({0, diagonal_.rows}, variant_.block);
    }
  }

  // What the span's diagonal blocks of this size add to C.
  void add_diagonal(Span span, Index size) {
    const Matrix blocks =
        Matrix{diagonal_.data, diagonal_.type, span.size, span.size, size}.diagonal_blocks(size);
    const auto bands = [&](const Matrix& matrix) { return band(matrix, span).bands(size); };
    if (routine_ == Routine::symm) {
      backend_.transform(Transform::mirror, block(a_, span, span).diagonal_blocks(size), blocks);
      backend_.gemm(1, blocks, bands(b_), 1, bands(c_));
    } else {
      const bool two = routine_ == Routine::syr2k;
      backend_.gemm(1, bands(a_), bands(two ? b_ : a_).transpose(), 0, blocks);
      backend_.transform(two ? Transform::add_lower_both : Transform::add_lower, blocks,
                         block(c_, span, span).diagonal_blocks(size));
    }
  }

  void multiply_diagonal() {
    const Matrix blocks = diagonal_.diagonal_blocks(variant_.block);
    backend_.transform(Transform::lower, a_.diagonal_blocks(variant_.block), blocks);
    backend_.transform(copying(), whole_bands(), copy_);
    Matrix factors = right_factor({0, blocks.rows});
    factors.count = blocks.count;
    factors.step = blocks.rows * (factors.transposed ? factors.stride : 1);
    backend_.gemm(1, blocks, factors, 0, b_.bands(blocks.rows));
  }

  // The inverse of [P 0; Q R] is [P⁻¹ 0; -R⁻¹ Q P⁻¹, R⁻¹], so two products double the order of
  // every inverted block at once.
  void invert_diagonal(Span span) {
    const auto blocks = [span](const Matrix& matrix, Index size) {
      return block(matrix, span, span).diagonal_blocks(size);
    };
    backend_.transform(Transform::lower, blocks(a_, variant_.block),
                       blocks(diagonal_, variant_.block));
    backend_.transform(Transform::invert, blocks(a_, inverted_order),
                       blocks(diagonal_, inverted_order));
    for (Index size = inverted_order; size < variant_.block; size *= 2) {
      const Matrix pairs = blocks(diagonal_, 2 * size);
      const Matrix corner = pairs.block(size, 0, size, size);
      const Matrix product = blocks(partial_, 2 * size).block(0, 0, size, size);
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
    const Span lower{upper.end(), span.size - upper.size};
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
    const bool update = updates_rank(routine_);
    const bool ragged = span.size < variant_.block;
    if (variant_.diagonal_by_gemm && !in_place()) {
      if (ragged) add_diagonal(span, span.size);
    } else if (!variant_.diagonal_by_gemm || ragged) {
      call_library(backend_, routine_,
                   {update ? band(a_, span) : block(a_, span, span), band(b_, span),
                    update ? block(c_, span, span) : band(c_, span)});
    } else if (variant_.strips > 1) {
      // A core copies one block at a time, which stays in its cache.
      backend_.transform(Transform::copy, band(b_, span), copy_.band(0, span.size));
      backend_.gemm(1, block(diagonal_, span, span), copy_.band(0, span.size), 0, band(b_, span));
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

Index result_columns(const Arguments& arguments) {
  return (arguments.c.rows > 0 ? arguments.c : arguments.b).columns;
}

Index scratch_elements(Index order, Index columns) {
  return 2 * order * (largest_block(order) + 1) +
         (columns > 0 ? padded(order) * padded(columns) : 0);
}

void recast(Backend& backend, Routine routine, const Arguments& arguments, const Variant& variant,
            const Matrix& scratch) {
  Recasting recasting(backend, routine, arguments, variant, scratch);
  if (variant.strips == 1) {
    recasting.run();
  } else {
    recasting.run_in_strips(std::min(variant.strips, result_columns(arguments)));
  }
}

}  // namespace peakbench::blas
