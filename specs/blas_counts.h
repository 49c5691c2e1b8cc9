// The nominal operation counts of BLAS and LAPACK routines, in exact arithmetic.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "core/names.h"
#include "core/operation.h"

namespace peakbench::specs {

enum class Routine : std::uint8_t {
  gemv,
  gemm,
  symm,
  hemm,
  syrk,
  herk,
  syr2k,
  her2k,
  trmm,
  trsm,
  potrf,
  getrf,
  getrs,
  getri,
  geqrf,
  hpl
};
constexpr auto names(Routine /*tag*/) {
  return std::array{"gemv", "gemm", "symm",  "hemm",  "syrk",  "herk",  "syr2k", "her2k",
                    "trmm", "trsm", "potrf", "getrf", "getrs", "getri", "geqrf", "hpl"};
}

// MAGMA's count adds a reciprocal for each column to the textbook's, which LAPACK's dopla has.
enum class LuForm : std::uint8_t { magma, dopla };
constexpr auto names(LuForm /*tag*/) { return std::array{"magma", "dopla"}; }

using Exact = __int128_t;

// No count of one call overflows Exact with sizes up to this.
inline constexpr std::int64_t max_size = 1'000'000'000'000;

struct Call {
  Routine routine{};
  std::optional<Type> type;  // of a real number, or of each half of a complex one
  bool complex = false;
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;  // for getrs, the right-hand sides
  bool right = false;  // the side of the symmetric or triangular matrix
  bool transposed = false;
  bool reads_result = false;  // beta is not zero
  LuForm form = LuForm::magma;
  std::int64_t repeat = 1;

  bool operator==(const Call&) const = default;
};

struct Term {
  Exact value = 0;
  std::string formula;
};

struct Counts {
  std::optional<Term> multiplications;  // HPL does not split its count
  std::optional<Term> additions;
  Term flops;
  std::optional<Term> scaling;  // by alpha and beta, in FLOP, where `flops` leaves that out
  Term elements;                // with each input read once and each result written once
};

// Of one call, whatever its `repeat`.
Counts count(const Call& call);

// The least that one call moves, if its type is known.
std::optional<Exact> least_bytes(const Call& call);

// `sum + each * repeat`. Throws BadInput if that overflows.
Exact accumulate(Exact sum, Exact each, std::int64_t repeat);

}  // namespace peakbench::specs
