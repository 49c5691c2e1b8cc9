#include "suites/blas/residual.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace peakbench::blas {
namespace {

using specs::Routine;

constexpr double hpl_threshold = 16;

Vector probe(Index size) {
  Vector x(size);
  for (Index i = 0; i < size; ++i) x[i] = Fill{.seed = 3}.at(i, 0);
  return x;
}

Vector operator+(Vector x, const Vector& y) {
  std::ranges::transform(x, y, x.begin(), std::plus{});
  return x;
}

// The largest magnitude, with a NaN as infinity.
double norm(const Vector& x) {
  double largest = 0;
  for (const double value : x) {
    largest = std::isnan(value) ? std::numeric_limits<double>::infinity()
                                : std::max(largest, std::abs(value));
  }
  return largest;
}

double distance(Vector x, const Vector& y) {
  std::ranges::transform(x, y, x.begin(), std::minus{});
  return norm(x);
}

// A short result can cancel to almost nothing, so the error is also measured against the size that
// a random sum of `terms` has.
double relative_error(const Vector& found, const Vector& expected, const Vector& terms) {
  const double typical =
      std::sqrt(std::inner_product(terms.begin(), terms.end(), terms.begin(), 0.0)) / 2;
  return distance(found, expected) / std::max(norm(expected), typical);
}

double epsilon(Type type) { return type == Type::fp64 ? 0x1p-53 : 0x1p-24; }

// A narrow type's limit is set by the rounding of its inputs or its result, and on FP8 tensor cores
// of its sums. The wide types' is tight enough to catch a library that computes FP32 in TF32.
double rounding_limit(Type type, Index terms) {
  switch (type) {
    case Type::fp64:
    case Type::fp32:
      return 16 * epsilon(type) * (4 + std::sqrt(static_cast<double>(terms)));
    case Type::tf32:
    case Type::fp16:
      return 0x1p-8;
    case Type::bf16:
      return 0x1p-6;
    case Type::fp8:
      return 0x1p-5;
    default:
      return 0x1p-40;  // integer products are exact, and only the check itself rounds
  }
}

class Check {
 public:
  Check(const Problem& problem, const Method& method) : problem_(problem), method_(method) {
    problem.reset();
  }

  [[nodiscard]] double gemm() const {
    const Vector x = probe(c_.columns);
    const Vector bx = times(b_, x);
    run();
    return relative_error(times(c_, x), times(a_, bx), bx);
  }

  [[nodiscard]] double symm() const {
    const Vector x = probe(c_.columns);
    const Vector bx = times(b_, x);
    const Vector expected = times(c_, x) + symmetric_times(a_, bx);
    run();
    return relative_error(times(c_, x), expected, bx);
  }

  // What is above the diagonal must stay as it is.
  [[nodiscard]] double rank_update(bool two) const {
    const Vector x = probe(c_.columns);
    const Vector ax = times(a_.transpose(), x);
    const Vector update = two ? times(a_, times(b_.transpose(), x)) + times(b_, ax) : times(a_, ax);
    const Vector expected = symmetric_times(c_, x) + update;
    const Vector above = times(c_, x, Region::above);
    run();
    return std::max(relative_error(symmetric_times(c_, x), expected, ax),
                    relative_error(times(c_, x, Region::above), above, x));
  }

  [[nodiscard]] double triangular(bool solve) const {
    const Vector x = probe(b_.columns);
    const Vector before = times(b_, x);
    run();
    const Vector after = times(b_, x);
    return solve ? relative_error(times(a_, after, Region::lower), before, x)
                 : relative_error(after, times(a_, before, Region::lower), x);
  }

  [[nodiscard]] double getrf() const {
    const Vector x = probe(a_.columns);
    Vector expected = times(a_, x);
    run();
    if (problem_.task.pivoting) {
      const std::vector<Index> pivots = problem_.backend.pivots(a_.rows);
      for (Index i = 0; i < a_.rows; ++i) {
        if (pivots[i] <= i || pivots[i] > a_.rows) return std::numeric_limits<double>::infinity();
        std::swap(expected[i], expected[pivots[i] - 1]);
      }
    }
    const Vector ux = times(a_, x, Region::upper);
    return relative_error(times(a_, ux, Region::below) + ux, expected, x);
  }

  // HPL's test: |Ax - b| / (eps (|A| |x| + |b|) n), in the infinity norm.
  [[nodiscard]] double solve() const {
    run();
    const Vector x = times(b_, {1});
    problem_.reset();
    const Vector b = times(b_, {1});
    const double a_norm = norm(times(a_, Vector(x.size(), 1), Region::magnitudes));
    return distance(times(a_, x), b) /
           (epsilon(a_.type) * (a_norm * norm(x) + norm(b)) * static_cast<double>(a_.rows));
  }

 private:
  void run() const { std::ignore = problem_.backend.time(method_.run); }

  [[nodiscard]] Vector times(const Matrix& matrix, const Vector& x,
                             Region region = Region::whole) const {
    return problem_.backend.apply(matrix, region, x);
  }
  [[nodiscard]] Vector symmetric_times(const Matrix& matrix, const Vector& x) const {
    return times(matrix, x, Region::lower) + times(matrix.transpose(), x, Region::below);
  }

  const Problem& problem_;
  const Method& method_;
  const Matrix& a_ = problem_.a;
  const Matrix& b_ = problem_.b;
  const Matrix& c_ = problem_.c;
};

}  // namespace

Residual check_method(const Problem& problem, const Method& method) {
  const Check check(problem, method);
  const Routine routine = problem.task.call.routine;
  const double limit = rounding_limit(problem.a.type, problem.a.inner_size());
  switch (routine) {
    case Routine::gemm:
      return {check.gemm(), limit};
    case Routine::symm:
      return {check.symm(), limit};
    case Routine::syrk:
    case Routine::syr2k:
      return {check.rank_update(routine == Routine::syr2k), limit};
    case Routine::trmm:
    case Routine::trsm:
      return {check.triangular(routine == Routine::trsm), limit};
    case Routine::getrf:
      // The elements of a random matrix's factors grow about as the root of its order.
      return {check.getrf(), problem.task.pivoting
                                 ? limit * std::sqrt(static_cast<double>(problem.a.rows))
                                 : limit};
    default:
      return {check.solve(), hpl_threshold};
  }
}

}  // namespace peakbench::blas
