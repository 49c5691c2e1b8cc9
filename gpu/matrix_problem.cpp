// Operands and references for the tensor kernels, in the fragment layouts of the PTX manual.
#include <array>
#include <cstdint>
#include <utility>

#include "gpu/problem.h"

namespace peakbench::gpu {
namespace {

class Matrix {
 public:
  Matrix(int rows, int columns)
      : columns_(columns), values_(static_cast<std::size_t>(rows) * columns) {}

  double& at(int row, int column) {
    return values_[(static_cast<std::size_t>(row) * columns_) + column];
  }
  [[nodiscard]] double at(int row, int column) const {
    return values_[(static_cast<std::size_t>(row) * columns_) + column];
  }
  std::vector<double>& values() { return values_; }

 private:
  int columns_;
  std::vector<double> values_;
};

// As in a real product, exponents vary and sums keep growing, until rounding stops them at a few
// thousand times a step. Smaller operands keep that within the range of FP16.
Matrix draw(int rows, int columns, const MatrixShape& shape, Purpose purpose,
            OperandSource& source) {
  const double scale = shape.sum_type == Type::fp16 && purpose != Purpose::check ? 0.25 : 1;
  Matrix matrix(rows, columns);
  for (double& value : matrix.values()) value = scale * source.element(shape.type, 1.0 / 32);
  return matrix;
}

// A warp's lanes form eight groups of four.
struct Lane {
  explicit Lane(int lane) : group(lane / 4), member(lane % 4) {}
  int group;
  int member;
};

// A register's worth of a row, from its `word`-th register on.
Word pack(const Matrix& matrix, Type type, int row, int word) {
  const int count = register_bits(type) / bits(type);
  Word packed = 0;
  for (int i = 0; i < count; ++i)
    packed |= encode(type, matrix.at(row, (word * count) + i)) << (i * bits(type));
  return packed;
}

Word a_word(const Matrix& a, Type type, Lane lane, int word) {
  return pack(a, type, lane.group + (8 * (word % 2)), lane.member + (4 * (word / 2)));
}

// B is kept transposed, so that both operands run along k.
Word b_word(const Matrix& b, Type type, Lane lane, int word) {
  return pack(b, type, lane.group, lane.member + (4 * word));
}

// A lane holds two neighbouring columns of every eight, in two rows.
Word d_word(const Matrix& d, Type type, Lane lane, int word) {
  const int count = register_bits(type) / bits(type);
  const int first = word * count;
  const int column = (2 * lane.member) + (first % 2) + (8 * (first / 4));
  return pack(d, type, lane.group + (8 * (first / 2 % 2)), column / count);
}

// Two of every four elements, or for TF32 one of every two. Four bits of metadata give the
// positions of each such chunk's 16-bit (or 8-bit) pieces, in rising order.
class SparsePattern {
 public:
  SparsePattern(const MatrixShape& shape, OperandSource& source)
      : wide_(shape.type == Type::tf32), chunks_(shape.k / (wide_ ? 2 : 4)) {
    constexpr std::array choices{0b0100, 0b1110, 0b1000, 0b1100, 0b1001, 0b1101};
    for (int i = 0; i < shape.m * chunks_; ++i) {
      nibbles_.push_back(choices.at(static_cast<std::size_t>(source.uniform(0, wide_ ? 2 : 6))));
    }
  }

  // The column of a row's `stored`-th element.
  [[nodiscard]] int column(int row, int stored) const {
    if (wide_) return (2 * stored) + ((nibble(row, stored) & 3) / 2);
    return (4 * (stored / 2)) + ((nibble(row, stored / 2) >> (2 * (stored % 2))) & 3);
  }

  // With 8 chunks to a row, two lanes of each group hold four chunks each of both its rows. With
  // 16, four lanes hold eight chunks each of one row.
  [[nodiscard]] Word metadata(Lane lane) const {
    Word word = 0;
    for (int i = 0; i < 8; ++i) {
      const int half = chunks_ == 8 ? i / 4 : lane.member % 2;
      const int chunk =
          chunks_ == 8 ? (4 * (lane.member % 2)) + (i % 4) : (8 * (lane.member / 2)) + i;
      word |= static_cast<Word>(nibble(lane.group + (8 * half), chunk)) << (4 * i);
    }
    return word;
  }

 private:
  [[nodiscard]] int nibble(int row, int chunk) const { return nibbles_[(row * chunks_) + chunk]; }

  bool wide_;
  int chunks_;
  std::vector<int> nibbles_;
};

using Pair = std::array<Matrix, 2>;

std::vector<std::byte> shared_image(const Pair& b, const MatrixShape& shape) {
  constexpr int row_words = shared_row_bytes / 4;
  std::vector<std::byte> image(std::size_t{warpgroup_columns} * shared_row_bytes);
  for (int which = 0; which < 2; ++which) {
    for (int n = 0; n < shape.n; ++n) {
      for (int word = 0; word < shape.k * bits(shape.type) / 32; ++word) {
        const int swizzled = ((which * row_words / 2) + word) ^ (4 * (n % 8));
        store_word(image, 32, (n * row_words) + swizzled, pack(b.at(which), shape.type, n, word));
      }
    }
  }
  return image;
}

Matrix product_after_one_trip(const MatrixLoop& loop, const Matrix& a,
                              const std::optional<SparsePattern>& pattern, const Pair& b) {
  const MatrixShape& shape = loop.shape;
  const int uses_of_each = loop.steps / 2;
  Matrix d(shape.m, shape.n);
  for (int row = 0; row < shape.m; ++row) {
    for (int stored = 0; stored < (pattern ? shape.k / 2 : shape.k); ++stored) {
      const int k = pattern ? pattern->column(row, stored) : stored;
      for (int n = 0; n < shape.n; ++n) {
        d.at(row, n) += uses_of_each * a.at(row, stored) * (b[0].at(n, k) + b[1].at(n, k));
      }
    }
  }
  return d;
}

// Writes one warp's words into an array of [word][thread].
class WarpWriter {
 public:
  WarpWriter(std::vector<Word>& words, int threads, int warp)
      : words_(words), threads_(threads), next_(warp * warp_size) {}

  void write(int count, const auto& word_of) {
    for (int word = 0; word < count; ++word, next_ += threads_) {
      for (int lane = 0; lane < warp_size; ++lane)
        words_.at(next_ + lane) = word_of(Lane(lane), word);
    }
  }

 private:
  std::vector<Word>& words_;
  int threads_;
  int next_;
};

}  // namespace

Problem matrix_problem(const MatrixLoop& loop, Purpose purpose) {
  const MatrixShape& shape = loop.shape;
  const FragmentWords words = fragment_words(shape);
  const bool check = purpose == Purpose::check;
  const auto threads = static_cast<std::size_t>(loop.entry.threads);
  OperandSource source(purpose);
  const Pair b{draw(shape.n, shape.k, shape, purpose, source),
               draw(shape.n, shape.k, shape, purpose, source)};

  // Tensor cores take subnormal sums at full speed, and a sum of either sign can be one.
  Problem problem{.threads = loop.entry.threads, .pairs = {{{same_byte_order}}}};
  problem.result_words.assign(static_cast<std::size_t>(loop.chains) * words.d,
                              {.type = shape.sum_type, .may_be_subnormal = true});
  problem.operands.resize(threads *
                          ((loop.warpgroup ? 0 : 2 * words.b) + (loop.chains * (words.a + 1))));
  if (check) problem.expected.resize(threads * problem.result_words.size());
  if (loop.warpgroup) problem.shared_image = shared_image(b, shape);

  for (int warp = 0; warp < problem.threads / warp_size; ++warp) {
    WarpWriter operands(problem.operands, problem.threads, warp);
    WarpWriter expected(problem.expected, problem.threads, warp);
    for (const Matrix& matrix : b) {
      operands.write(loop.warpgroup ? 0 : words.b,
                     [&](Lane lane, int word) { return b_word(matrix, shape.type, lane, word); });
    }
    for (int chain = 0; chain < loop.chains; ++chain) {
      const Matrix a = draw(shape.m, shape.sparse ? shape.k / 2 : shape.k, shape, purpose, source);
      std::optional<SparsePattern> pattern;
      if (shape.sparse) pattern.emplace(shape, source);
      operands.write(words.a,
                     [&](Lane lane, int word) { return a_word(a, shape.type, lane, word); });
      operands.write(
          1, [&](Lane lane, int /*word*/) { return pattern ? pattern->metadata(lane) : 0; });
      if (!check) continue;
      const Matrix d = product_after_one_trip(loop, a, pattern, b);
      expected.write(words.d,
                     [&](Lane lane, int word) { return d_word(d, shape.sum_type, lane, word); });
    }
  }
  return problem;
}

}  // namespace peakbench::gpu
