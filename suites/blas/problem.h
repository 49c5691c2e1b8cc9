// One routine's matrices on a device: setting them up, calling the library, checking the result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/blas/backend.h"
#include "specs/blas_counts.h"

namespace peakbench::blas {

struct Task {
  specs::Call call;  // hpl stands for a factorisation and a solve
  bool pivoting = true;
  bool transpose_a = false;  // these two are for gemm
  bool transpose_b = false;

  [[nodiscard]] double flops() const { return static_cast<double>(specs::count(call).flops.value); }
};

// The types that only matrix units multiply at speed.
constexpr bool is_narrow(Type type) { return type != Type::fp64 && type != Type::fp32; }

// The task of a routine whose square or first matrix has `m` rows. Other sizes are used if it has
// them.
Task make_task(specs::Routine routine, Type type, Index m, Index n, Index k);

// A back end, and the memory that its problems use in turn: fresh pages cost as much as a product.
class Workbench {
 public:
  explicit Workbench(std::shared_ptr<Backend> backend) : backend_(std::move(backend)) {}

  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] double bytes_needed(const Task& task) const;
  [[nodiscard]] double bytes_available() const;

  // Throws Unavailable.
  [[nodiscard]] std::shared_ptr<std::byte> memory_for(const Task& task);

 private:
  std::shared_ptr<Backend> backend_;
  std::shared_ptr<std::byte> memory_;
  std::size_t bytes_ = 0;
};

class Problem {
 public:
  // Throws Unavailable if it does not fit.
  Problem(Workbench& bench, const Task& given);

  // Fills the inputs. With `mostly_zero`, all but one column in 32 are zero.
  void load(bool mostly_zero);

  // The seconds that the calls take together. Restoring what they overwrite is left out.
  [[nodiscard]] double time(const Method& method, std::uint64_t calls = 1) const;

  // The library's own routine. For gemm, each of its algorithms.
  [[nodiscard]] std::vector<Method> library_methods() const;

  // Restores what the routine overwrites.
  void reset() const;

  Backend& backend;
  Task task;
  Matrix a, b, c;  // as the BLAS names them; `b` is also the right-hand side of a solve
  Matrix scratch;  // for the recast routines

 private:
  [[nodiscard]] Fill values(std::uint64_t seed) const;
  [[nodiscard]] Fill values_of_a() const;

  std::shared_ptr<std::byte> memory_;
  bool mostly_zero_ = false;
  mutable bool short_calls_ = false;  // as last timed
};

}  // namespace peakbench::blas
