// A kernel's operands and what it must make of them, on the host.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/number_format.h"
#include "core/recurrence.h"
#include "gpu/kernels/tables.h"

namespace peakbench::gpu {

// A square of texels, row by row. INT8 texels are read as fractions of 255.
struct TextureImage {
  static constexpr int side = 32;
  Type type{};
  int channels = 0;
  std::vector<std::byte> bytes;
};

// One word of every thread's results. It holds as many numbers of its type as fit in 32 bits.
struct ResultWord {
  Type type{};
  double tolerance = 0;
  bool may_be_subnormal = false;
};

struct Problem {
  int threads = 0;
  std::vector<Word> operands;  // laid out as in Arguments
  std::array<std::array<Word, 2>, 2> pairs{};
  std::vector<std::byte> shared_image;
  std::optional<TextureImage> texture;
  std::vector<ResultWord> result_words;
  std::vector<Word> expected;  // after one trip; only for the check
};

Problem vector_problem(const VectorLoop& loop, Purpose purpose);
Problem matrix_problem(const MatrixLoop& loop, Purpose purpose);
Problem on_chip_problem(const OnChipLoop& loop, Purpose purpose);

// The first result that is not finite and normal, or is not the expected one, in words.
std::optional<std::string> find_fault(const Problem& problem, std::span<const Word> results);

}  // namespace peakbench::gpu
