// The one interface through which the CPU's and the GPU's libraries meet the blas suite.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/blas/elements.h"
#include "core/blas/matrix.h"

namespace peakbench::blas {

using Vector = std::vector<double>;

// One way to compute a problem's result.
struct Method {
  std::string name;
  std::function<void()> run;
};

struct Identity {
  std::string name;
  std::optional<int> threads;
};

class Backend {
 public:
  virtual ~Backend() = default;

  // The library of the products, and that of the factorisations. Each throws Unavailable if it
  // has no such routine.
  [[nodiscard]] virtual Identity identity(Type type) = 0;
  [[nodiscard]] virtual Identity solver_identity(bool pivoting) = 0;

  [[nodiscard]] virtual Type result_type(Type inputs) const = 0;

  // Each problem asks this first, which also makes a GPU the current one of the calling thread.
  [[nodiscard]] virtual std::size_t free_bytes() = 0;
  [[nodiscard]] virtual std::shared_ptr<std::byte> allocate(std::size_t bytes) = 0;

  // These three are our own code, so that the checks do not rest on the library.
  virtual void fill(const Fill& values, const Matrix& target) = 0;
  virtual void transform(Transform kind, const Matrix& source, const Matrix& target) = 0;
  [[nodiscard]] virtual Vector apply(const Matrix& matrix, Region region, const Vector& x) = 0;

  // The seconds until the device has finished `work`, which calls the routines below.
  [[nodiscard]] virtual double time(const std::function<void()>& work) = 0;

  // Starts `work` ahead of the next time(), where calls return before the device has finished. The
  // device is then still busy when the timed calls arrive, and does not wait for the host.
  virtual void lead_in(const std::function<void()>& /*work*/) {}

  // The library's ways to do C = A B in any type, the likeliest first.
  [[nodiscard]] virtual std::vector<Method> products(const Matrix& a, const Matrix& b,
                                                     const Matrix& c) = 0;

  // The rest are for FP32 and FP64. A symmetric or triangular matrix is the lower triangle of
  // what is passed. Only gemm takes batches and transposes.
  virtual void gemm(double alpha, const Matrix& a, const Matrix& b, double beta,
                    const Matrix& c) = 0;
  virtual void symm(const Matrix& a, const Matrix& b, const Matrix& c) = 0;   // C += A B
  virtual void syrk(const Matrix& a, const Matrix& c) = 0;                    // C += A A'
  virtual void syr2k(const Matrix& a, const Matrix& b, const Matrix& c) = 0;  // C += A B' + B A'
  virtual void trmm(const Matrix& a, const Matrix& b) = 0;                    // B = A B
  virtual void trsm(const Matrix& a, const Matrix& b) = 0;                    // B = A \ B

  // getrs and pivots() follow a getrf with pivoting. Pivots count from 1, as LAPACK's do.
  virtual void getrf(const Matrix& a, bool pivoting) = 0;
  virtual void getrs(const Matrix& factors, const Matrix& b) = 0;
  [[nodiscard]] virtual std::vector<Index> pivots(Index order) = 0;

  // How many pieces of work share() runs at once.
  [[nodiscard]] virtual int lanes() const { return 1; }

  // Calls `work` for each of the independent pieces. On a CPU a piece has one core, to which the
  // routines that it calls keep.
  virtual void share(Index pieces, const std::function<void(Index)>& work) {
    for (Index piece = 0; piece < pieces; ++piece) work(piece);
  }

  // Waits until the calls so far would no longer slow share().
  virtual void settle() {}

  // Whether another process is known to be using the device.
  [[nodiscard]] virtual bool contended() const { return false; }
};

}  // namespace peakbench::blas
