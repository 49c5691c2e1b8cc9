// Operands and the reference for the kernels that read shared memory and L1.
#include "gpu/problem.h"

namespace peakbench::gpu {

Problem on_chip_problem(const OnChipLoop& loop, Purpose purpose) {
  const auto threads = static_cast<std::size_t>(loop.entry.threads);
  Problem problem{.threads = loop.entry.threads,
                  .operands = std::vector<Word>(threads * loop.words),
                  .result_words = {{Type::int32}}};
  OperandSource source(Purpose::random);
  for (Word& word : problem.operands) {
    for (const int shift : {0, 32}) word |= source.accumulator({Op::add, Type::int32}) << shift;
  }
  if (purpose != Purpose::check) return problem;

  for (std::size_t thread = 0; thread < threads; ++thread) {
    Word sum = 0;
    for (int load = 0; load < loop.loads; ++load) {
      const Word word = problem.operands[(load % loop.words * threads) + thread];
      sum += word + (word >> 32);
    }
    problem.expected.push_back(static_cast<std::uint32_t>(sum));
  }
  return problem;
}

}  // namespace peakbench::gpu
