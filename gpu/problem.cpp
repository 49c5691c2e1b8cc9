#include "gpu/problem.h"

#include <fmt/format.h>

#include <cmath>

namespace peakbench::gpu {

std::optional<std::string> find_fault(const Problem& problem, std::span<const Word> results) {
  const auto threads = static_cast<std::size_t>(problem.threads);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto [type, tolerance, may_be_subnormal] = problem.result_words[i / threads];
    for (int shift = 0; shift < register_bits(type); shift += bits(type)) {
      const double value = decode(type, results[i] >> shift);
      if (!(may_be_subnormal ? std::isfinite(value) : is_ordinary(type, results[i] >> shift))) {
        return fmt::format("result {} of thread {} is {}, which is not a normal number",
                           i / threads, i % threads, value);
      }
      if (problem.expected.empty()) continue;
      const double expected = decode(type, problem.expected[i] >> shift);
      if (std::abs(value - expected) > tolerance) {
        return fmt::format("result {} of thread {} is {}, and the host reference is {}",
                           i / threads, i % threads, value, expected);
      }
    }
  }
  return std::nullopt;
}

}  // namespace peakbench::gpu
