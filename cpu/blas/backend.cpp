#include "cpu/blas/backend.h"

#include <fstream>
#include <functional>
#include <set>

#include "core/os/stopwatch.h"
#include "cpu/blas/library.h"
#include "cpu/blas/matrices.h"
#include "cpu/memory/free_memory.h"

namespace peakbench::cpu {
namespace {

using blas::Index;
using blas::Matrix;

constexpr double contended_share = 0.2;

// The operations of a product, which no other routine on these sizes much exceeds.
double product_flops(const Matrix& result, Index inner) {
  return 2 * static_cast<double>(result.rows * result.columns) * static_cast<double>(inner);
}

// How long the calling thread has been ready to run while something else had its CPU.
double seconds_waiting_for_cpu() {
  double running_ns = 0;
  double waiting_ns = 0;
  std::ifstream("/proc/thread-self/schedstat") >> running_ns >> waiting_ns;
  return waiting_ns * 1e-9;
}

class CpuBackend : public blas::Backend {
 public:
  CpuBackend(const std::optional<std::string>& path, Topology topology,
             const std::vector<int>& cpus)
      : topology_(std::move(topology)), cpus_(cpus.begin(), cpus.end()) {
    confined([&] { library_.emplace(path, threads()); });
  }

  blas::Identity identity(Type type) override { return library_->identity("gemm", type); }

  blas::Identity solver_identity(bool pivoting) override {
    return library_->identity(pivoting ? "getrf" : "trsm", Type::fp64);
  }

  [[nodiscard]] Type result_type(Type inputs) const override {
    return inputs == Type::fp64 ? inputs : Type::fp32;
  }
  std::size_t free_bytes() override { return free_memory_bytes("/"); }
  std::shared_ptr<std::byte> allocate(std::size_t bytes) override {
    return allocate_matrices(bytes);
  }

  void fill(const blas::Fill& values, const Matrix& target) override {
    confined([&] { cpu::fill(values, target, threads()); });
  }

  // It runs inside time(), and so is confined already.
  void transform(blas::Transform kind, const Matrix& source, const Matrix& target) override {
    cpu::transform(kind, source, target, threads());
  }

  blas::Vector apply(const Matrix& matrix, blas::Region region, const blas::Vector& x) override {
    blas::Vector y;
    confined([&] { y = cpu::apply(matrix, region, x, threads()); });
    return y;
  }

  double time(const std::function<void()>& work) override {
    double seconds = 0;
    confined([&] {
      const double waited_before = seconds_waiting_for_cpu();
      const Stopwatch stopwatch;
      work();
      seconds = stopwatch.seconds();
      contended_ = seconds_waiting_for_cpu() - waited_before > contended_share * seconds;
    });
    return seconds;
  }

  std::vector<blas::Method> products(const Matrix& a, const Matrix& b, const Matrix& c) override {
    return {{"", [=, this] { gemm(1, a, b, 0, c); }}};
  }

  void gemm(double alpha, const Matrix& a, const Matrix& b, double beta, const Matrix& c) override {
    for (Index member = 0; member < c.count; ++member) {
      library_->call("gemm", a.type, product_flops(c, a.inner_size()), a.transposed ? 'T' : 'N',
                     b.transposed ? 'T' : 'N', c.rows, c.columns, a.inner_size(),
                     real(c.type, alpha), a.address(0, 0, member), a.stride,
                     b.address(0, 0, member), b.stride, real(c.type, beta), c.address(0, 0, member),
                     c.stride);
    }
  }

  void symm(const Matrix& a, const Matrix& b, const Matrix& c) override {
    const Scalar one = real(c.type, 1);
    library_->call("symm", c.type, product_flops(c, a.rows), 'L', 'L', c.rows, c.columns, one,
                   a.data, a.stride, b.data, b.stride, one, c.data, c.stride);
  }

  void syrk(const Matrix& a, const Matrix& c) override {
    const Scalar one = real(c.type, 1);
    library_->call("syrk", c.type, product_flops(c, a.columns), 'L', 'N', c.rows, a.columns, one,
                   a.data, a.stride, one, c.data, c.stride);
  }

  void syr2k(const Matrix& a, const Matrix& b, const Matrix& c) override {
    const Scalar one = real(c.type, 1);
    library_->call("syr2k", c.type, product_flops(c, a.columns), 'L', 'N', c.rows, a.columns, one,
                   a.data, a.stride, b.data, b.stride, one, c.data, c.stride);
  }

  void trmm(const Matrix& a, const Matrix& b) override { triangular("trmm", "LLN", a, b); }
  void trsm(const Matrix& a, const Matrix& b) override { triangular("trsm", "LLN", a, b); }

  void getrf(const Matrix& a, bool pivoting) override {
    if (!pivoting) {
      factor_in_halves(a);
      return;
    }
    if (a.rows > pivot_room_) {
      pivots_ = allocate((a.rows + 1) * sizeof(Index));
      pivot_room_ = a.rows;
    }
    library_->call("getrf", a.type, product_flops(a, a.rows), a.rows, a.rows, a.data, a.stride,
                   pivots_.get(), ignored_info);
  }

  void getrs(const Matrix& factors, const Matrix& b) override {
    library_->call("getrs", b.type, product_flops(b, b.rows), 'N', b.rows, b.columns, factors.data,
                   factors.stride, pivots_.get(), b.data, b.stride, ignored_info);
  }

  // No pivot is 0, so a second word of 0 is the high half of a 64-bit integer.
  std::vector<Index> pivots(Index order) override {
    const auto* narrow = reinterpret_cast<const std::int32_t*>(pivots_.get());
    const Index words = narrow[1] == 0 ? 2 : 1;
    std::vector<Index> all(order);
    for (Index i = 0; i < order; ++i) all[i] = narrow[i * words];
    return all;
  }

  [[nodiscard]] bool contended() const override { return contended_; }

 private:
  // A failed factorisation shows in the residual.
  static constexpr Scalar ignored_info{};

  [[nodiscard]] int threads() const { return static_cast<int>(cpus_.size()); }

  // Threads inherit the binding of the one that starts them.
  void confined(const std::function<void()>& work) const {
    const std::set<int> before = topology_.binding();
    topology_.bind(pthread_self(), cpus_);
    try {
      work();
    } catch (...) {
      topology_.bind(pthread_self(), before);
      throw;
    }
    topology_.bind(pthread_self(), before);
  }

  // `form` is the letters of side, uplo and diag.
  void triangular(std::string_view routine, std::string_view form, const Matrix& a,
                  const Matrix& b) {
    library_->call(routine, b.type, product_flops(b, a.rows), form[0], form[1], 'N', form[2],
                   b.rows, b.columns, real(b.type, 1), a.data, a.stride, b.data, b.stride);
  }

  // LAPACK has no LU without pivoting, so it is built from the library's trsm and gemm.
  void factor_in_halves(const Matrix& a) {
    // A threaded library spends longer on starting so small a call than on doing it.
    if (a.rows <= 32) {
      eliminate(a);
      return;
    }
    const Index half = a.rows / 32 * 16;
    const Index rest = a.rows - half;
    const Matrix first = a.block(0, 0, half, half);
    const Matrix below = a.block(half, 0, rest, half);
    const Matrix beside = a.block(0, half, half, rest);
    const Matrix last = a.block(half, half, rest, rest);
    factor_in_halves(first);
    triangular("trsm", "LLU", first, beside);
    triangular("trsm", "RUN", first, below);
    gemm(-1, below, beside, 1, last);
    factor_in_halves(last);
  }

  Topology topology_;
  std::set<int> cpus_;
  std::optional<BlasLibrary> library_;
  std::shared_ptr<std::byte> pivots_;
  Index pivot_room_ = 0;
  bool contended_ = false;
};

}  // namespace

std::shared_ptr<blas::Backend> open_blas(const std::optional<std::string>& path,
                                         const Topology& topology, const std::vector<int>& cpus) {
  return std::make_shared<CpuBackend>(path, topology, cpus);
}

}  // namespace peakbench::cpu
