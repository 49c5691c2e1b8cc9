#include "suites/blas/shapes.h"

#include <algorithm>
#include <cmath>

namespace peakbench::blas {
namespace {

constexpr Index largest_gemm_order = 8192;  // which fills any device

Task product(Type type, Index m, Index n, Index k) {
  return make_task(specs::Routine::gemm, type, m, n, k);
}

}  // namespace

std::vector<Task> gemm_shapes(Type type, Index order, int units) {
  const Index full = std::min(order, largest_gemm_order);
  const Index half = full / 2;
  // With so many rows the tiles fill every SM or core in the last wave too.
  const Index step = 32L * units;
  const auto even = [step](Index rows) {
    return step > 2 * rows ? rows : (rows + step / 2) / step * step;
  };
  return {product(type, full, full, full), product(type, even(full), full, half),
          product(type, even(half), full, full), product(type, even(half), half, full)};
}

std::vector<Task> deep_shapes(Type type, Index order, int units) {
  const Index full = std::min(order, largest_gemm_order);
  auto across = static_cast<Index>(std::sqrt(units));
  while (units % across != 0) --across;
  const Index n = 256 * across;
  std::vector<Task> shapes;
  for (const Index m : {128 * (units / across), 256 * (units / across)}) {
    const Index k = std::min(4 * full, full * full * full / (m * n) / 256 * 256);
    if (k > 0) shapes.push_back(product(type, m, n, k));
  }
  return shapes;
}

}  // namespace peakbench::blas
