#include "cpu/blas/matrices.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>

#include "core/errors.h"
#include "core/number_format.h"
#include "core/os/interrupt.h"
#include "core/units.h"

namespace peakbench::cpu {
namespace {

using blas::Index;
using blas::Matrix;

// Fewer elements are done sooner than a thread is woken.
constexpr Index elements_per_thread = 1 << 16;

double load(const Matrix& matrix, Index index) {
  if (matrix.type == Type::fp64) return reinterpret_cast<const double*>(matrix.data)[index];
  if (matrix.type == Type::fp32) return reinterpret_cast<const float*>(matrix.data)[index];
  return decode(matrix.type, reinterpret_cast<const std::uint16_t*>(matrix.data)[index]);
}

void store(const Matrix& matrix, Index index, double value) {
  if (matrix.type == Type::fp64) {
    reinterpret_cast<double*>(matrix.data)[index] = value;
  } else if (matrix.type == Type::fp32) {
    reinterpret_cast<float*>(matrix.data)[index] = static_cast<float>(value);
  } else {
    reinterpret_cast<std::uint16_t*>(matrix.data)[index] =
        static_cast<std::uint16_t>(encode(matrix.type, value));
  }
}

// Calls `work` for every column of every member. Each thread has a range of its own, so the first
// fill also spreads the pages over the NUMA nodes.
void for_columns(const Matrix& matrix, Crew& crew,
                 const std::function<void(Index column, Index member, Index thread)>& work) {
  const Index columns = matrix.columns * matrix.count;
  const Index team = std::clamp<Index>(columns * matrix.rows / elements_per_thread, 1, crew.size());
  crew.run(team, [&](Index thread) {
    const Index end = columns * (thread + 1) / team;
    for (Index at = columns * thread / team; at < end && !interrupted(); ++at) {
      work(at % matrix.columns, at / matrix.columns, thread);
    }
  });
  throw_if_interrupted();
}

}  // namespace

std::shared_ptr<std::byte> allocate_matrices(std::size_t bytes) {
  void* area = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED) {
    throw Unavailable(fmt::format("cannot allocate {}", format_bytes(static_cast<double>(bytes))));
  }
  madvise(area, bytes, MADV_HUGEPAGE);
  // After Ctrl-C a library's call may still be working on it.
  return {static_cast<std::byte*>(area), [bytes](std::byte* start) {
            if (!interrupted()) munmap(start, bytes);
          }};
}

void fill(const blas::Fill& values, const Matrix& target, Crew& crew) {
  for_columns(target, crew, [values, target](Index j, Index /*member*/, Index /*thread*/) {
    for (Index i = 0; i < target.rows; ++i) store(target, target.index(i, j), values.at(i, j));
  });
}

void transform(blas::Transform kind, const Matrix& source, const Matrix& target, Crew& crew) {
  for_columns(target, crew, [&](Index j, Index member, Index /*thread*/) {
    if (kind == blas::Transform::copy) {
      std::copy(source.address(0, j, member), source.address(source.rows, j, member),
                target.address(0, j, member));
      return;
    }
    const auto reader = [member](const Matrix& matrix) {
      return [&matrix, member](Index row, Index column) {
        return load(matrix, matrix.index(row, column, member));
      };
    };
    for (Index i = 0; i < target.rows; ++i) {
      store(target, target.index(i, j, member),
            blas::transformed(kind, i, j, reader(source), reader(target)));
    }
  });
}

blas::Vector apply(const Matrix& matrix, blas::Region region, const blas::Vector& x, Crew& crew) {
  blas::Vector y(matrix.transposed ? matrix.columns : matrix.rows);
  std::vector<blas::Vector> sums(crew.size(), y);
  for_columns(matrix, crew, [&](Index j, Index /*member*/, Index thread) {
    const auto element = [&](Index i) {
      return blas::within(region, i, j, load(matrix, matrix.index(i, j)));
    };
    blas::Vector& sum = sums[thread];
    if (matrix.transposed) {
      double dot = 0;
      for (Index i = 0; i < matrix.rows; ++i) dot += element(i) * x[i];
      sum[j] = dot;
    } else {
      for (Index i = 0; i < matrix.rows; ++i) sum[i] += element(i) * x[j];
    }
  });
  for (const blas::Vector& sum : sums) std::ranges::transform(y, sum, y.begin(), std::plus{});
  return y;
}

void eliminate(const Matrix& a) {
  const auto at = [&a](Index i, Index j) { return load(a, a.index(i, j)); };
  for (Index k = 0; k < a.rows; ++k) {
    for (Index i = k + 1; i < a.rows; ++i) store(a, a.index(i, k), at(i, k) / at(k, k));
    for (Index j = k + 1; j < a.rows; ++j) {
      for (Index i = k + 1; i < a.rows; ++i)
        store(a, a.index(i, j), at(i, j) - at(i, k) * at(k, j));
    }
  }
}

}  // namespace peakbench::cpu
