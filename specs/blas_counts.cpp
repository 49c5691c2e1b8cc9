// The formulas are those that MAGMA and LAPACK's timing routines give for LAPACK Working Note 41.
// Every division in them is exact, except HPL's.
#include "specs/blas_counts.h"

#include <algorithm>

#include "core/errors.h"

namespace peakbench::specs {
namespace {

constexpr int flops_per_complex_multiplication = 6;
constexpr int flops_per_complex_addition = 2;

Exact triangle(Exact order) { return order * (order + 1) / 2; }

Counts split(const Term& multiplications, const Term& additions, const Term& elements) {
  return {.multiplications = multiplications, .additions = additions, .elements = elements};
}

// alpha * product + beta * C takes two multiplications and an addition for each element of C. In
// herk both factors are real, and in her2k beta is.
Counts updating(const Call& call, Counts counts, const Term& result) {
  int each = call.complex ? 14 : 3;
  if (call.routine == Routine::herk) each = 6;
  if (call.routine == Routine::her2k) each = 10;
  if (call.routine != Routine::gemv) {
    counts.scaling = {each * result.value, std::to_string(each) + result.formula};
  }
  counts.elements.value += (call.reads_result ? 2 : 1) * result.value;
  counts.elements.formula += (call.reads_result ? " + 2" : " + ") + result.formula;
  return counts;
}

Counts gemv(const Call& call, Exact m, Exact n) {
  const Term in = call.transposed ? Term{m, "m"} : Term{n, "n"};
  const Term out = call.transposed ? Term{n, "n"} : Term{m, "m"};
  return updating(call,
                  split({m * n + 2 * out.value, "mn + 2" + out.formula}, {m * n, "mn"},
                        {m * n + in.value, "mn + " + in.formula}),
                  out);
}

Counts symm(const Call& call, Exact m, Exact n) {
  const Term work = call.right ? Term{m * n * n, "mn²"} : Term{m * m * n, "m²n"};
  const Term inputs = call.right ? Term{triangle(n) + m * n, "n(n+1)/2 + mn"}
                                 : Term{triangle(m) + m * n, "m(m+1)/2 + mn"};
  return updating(call, split(work, work, inputs), {m * n, "mn"});
}

Counts triangular(const Call& call, Exact m, Exact n) {
  Counts counts = call.right
                      ? split({m * triangle(n), "mn(n+1)/2"}, {m * triangle(n - 1), "mn(n-1)/2"},
                              {triangle(n) + 2 * m * n, "n(n+1)/2 + 2mn"})
                      : split({n * triangle(m), "nm(m+1)/2"}, {n * triangle(m - 1), "nm(m-1)/2"},
                              {triangle(m) + 2 * m * n, "m(m+1)/2 + 2mn"});
  counts.scaling = call.complex ? Term{6 * m * n, "6mn"} : Term{m * n, "mn"};
  return counts;
}

Counts getrf(const Call& call, Exact m, Exact n) {
  const Exact p = std::min(m, n);
  const Exact q = std::max(m, n);
  const Term additions{p * (3 * p * q - p * p - 3 * q + 1) / 6, "p(3pq - p² - 3q + 1)/6"};
  const Term magma{p * (3 * p * q - p * p - 3 * p + 3 * q + 4) / 6, "p(3pq - p² - 3p + 3q + 4)/6"};
  const Term dopla{additions.value + p * (2 * m - p - 1) / 2, "A + p(2m - p - 1)/2"};
  return split(call.form == LuForm::magma ? magma : dopla, additions, {2 * m * n, "2mn"});
}

Counts geqrf(Exact m, Exact n) {
  const Term elements{2 * m * n + std::min(m, n), "2mn + min(m,n)"};
  if (m >= n) {
    return split(
        {n * (6 * m * n - 2 * n * n + 6 * m + 3 * n + 23) / 6, "n(6mn - 2n² + 6m + 3n + 23)/6"},
        {n * (6 * m * n - 2 * n * n + 3 * n + 5) / 6, "n(6mn - 2n² + 3n + 5)/6"}, elements);
  }
  return split(
      {m * (6 * m * n - 2 * m * m + 12 * n - 3 * m + 23) / 6, "m(6mn - 2m² + 12n - 3m + 23)/6"},
      {m * (6 * m * n - 2 * m * m + 6 * n - 3 * m + 5) / 6, "m(6mn - 2m² + 6n - 3m + 5)/6"},
      elements);
}

Counts terms_of(const Call& call) {
  const Exact m = call.m;
  const Exact n = call.n;
  const Exact k = call.k;
  switch (call.routine) {
    case Routine::gemv:
      return gemv(call, m, n);
    case Routine::gemm:
      return updating(call, split({m * n * k, "mnk"}, {m * n * k, "mnk"}, {(m + n) * k, "mk + kn"}),
                      {m * n, "mn"});
    case Routine::symm:
    case Routine::hemm:
      return symm(call, m, n);
    case Routine::syrk:
    case Routine::herk: {
      const Term work{k * triangle(n), "kn(n+1)/2"};
      return updating(call, split(work, work, {n * k, "nk"}), {triangle(n), "n(n+1)/2"});
    }
    case Routine::syr2k:
    case Routine::her2k:
      return updating(call,
                      split({k * n * n, "kn²"}, {k * n * n + n, "kn² + n"}, {2 * n * k, "2nk"}),
                      {triangle(n), "n(n+1)/2"});
    case Routine::trmm:
    case Routine::trsm:
      return triangular(call, m, n);
    case Routine::potrf:
      return split({n * (n + 1) * (n + 2) / 6, "n(n+1)(n+2)/6"}, {n * (n * n - 1) / 6, "n(n²-1)/6"},
                   {n * (n + 1), "n(n+1)"});
    case Routine::getrf:
      return getrf(call, m, n);
    case Routine::getrs:
      return split({k * n * n, "nrhs n²"}, {k * n * (n - 1), "nrhs n(n-1)"},
                   {n * n + 2 * n * k, "n² + 2n nrhs"});
    case Routine::getri:
      return split({n * (4 * n * n + 3 * n + 5) / 6, "n(4n² + 3n + 5)/6"},
                   {n * (4 * n * n - 9 * n + 5) / 6, "n(4n² - 9n + 5)/6"}, {2 * n * n, "2n²"});
    case Routine::geqrf:
      return geqrf(m, n);
    case Routine::hpl:
      break;
  }
  const Exact sixths = n * n * (4 * n + 9);
  return {.flops = {(sixths + 3) / 6, sixths % 6 == 0 ? "2n³/3 + 3n²/2" : "2n³/3 + 3n²/2, rounded"},
          .elements = {2 * n * (n + 1), "2n(n+1)"}};
}

}  // namespace

Counts count(const Call& call) {
  Counts counts = terms_of(call);
  if (!counts.multiplications) return counts;
  const Exact products = counts.multiplications->value;
  const Exact sums = counts.additions->value;
  counts.flops = {products + sums, "M + A"};
  if (call.complex) {
    counts.flops = {flops_per_complex_multiplication * products + flops_per_complex_addition * sums,
                    "6M + 2A"};
  }
  return counts;
}

std::optional<Exact> least_bytes(const Call& call) {
  if (!call.type) return std::nullopt;
  return count(call).elements.value * (call.complex ? 2 : 1) * bits(*call.type) / 8;
}

Exact accumulate(Exact sum, Exact each, std::int64_t repeat) {
  if (__builtin_mul_overflow(each, repeat, &each) || __builtin_add_overflow(sum, each, &sum)) {
    throw BadInput("the count overflows: it is above 1.7e38. Check the sizes and the repeats.");
  }
  return sum;
}

}  // namespace peakbench::specs
