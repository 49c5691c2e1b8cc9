#include "cpu/blas/backend.h"

#include <chrono>
#include <ctime>
#include <fstream>
#include <functional>
#include <set>
#include <thread>

#include "core/os/stopwatch.h"
#include "cpu/blas/library.h"
#include "cpu/blas/matrices.h"
#include "cpu/memory/free_memory.h"

namespace peakbench::cpu {
namespace {

using blas::Index;
using blas::Matrix;

constexpr double contended_share = 0.2;
constexpr double longest_spin_seconds = 0.25;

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
      : topology_(std::move(topology)), cpus_(cpus.begin(), cpus.end()), crew_(topology_, cpus_) {
    confined([&] { library_.emplace(path, crew_.size()); });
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
    cpu::fill(values, target, crew_);
  }

  void transform(blas::Transform kind, const Matrix& source, const Matrix& target) override {
    cpu::transform(kind, source, target, crew_);
  }

  blas::Vector apply(const Matrix& matrix, blas::Region region, const blas::Vector& x) override {
    return cpu::apply(matrix, region, x, crew_);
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

  // A library that has no threads of its own may not be safe to call from several.
  [[nodiscard]] int lanes() const override { return library_->threads(); }

  // Some libraries keep the number of threads for the process, and some for each caller.
  void share(Index pieces, const std::function<void(Index)>& work) override {
    if (lanes() == 1) {
      Backend::share(pieces, work);
      return;
    }
    library_->use_threads(1);
    try {
      crew_.run(pieces, [&](Index piece) {
        library_->use_threads(1);
        work(piece);
      });
    } catch (...) {
      library_->use_threads(lanes());
      throw;
    }
    library_->use_threads(lanes());
  }

  // After a call a library's threads spin, OpenBLAS's for 0.1 s and MKL's for 0.2 s.
  void settle() override {
    for (const Stopwatch waited; waited.seconds() < longest_spin_seconds;) {
      const std::clock_t before = std::clock();
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      if (std::clock() - before < CLOCKS_PER_SEC / 1000) return;
    }
  }

  [[nodiscard]] bool contended() const override { return contended_; }

 private:
  // A failed factorisation shows in the residual.
  static constexpr Scalar ignored_info{};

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
  void factor_in_halves(const Matrix& a, bool threaded = true) {
    // A library spends longer on starting such small calls, or on their threads, than on the work.
    if (a.rows <= 32) {
      eliminate(a);
      return;
    }
    if (threaded && a.rows <= 128) {
      share(1, [&](Index /*piece*/) { factor_in_halves(a, false); });
      return;
    }
    const Index half = a.rows / 32 * 16;
    const Index rest = a.rows - half;
    const Matrix first = a.block(0, 0, half, half);
    const Matrix below = a.block(half, 0, rest, half);
    const Matrix beside = a.block(0, half, half, rest);
    const Matrix last = a.block(half, half, rest, rest);
    factor_in_halves(first, threaded);
    triangular("trsm", "LLU", first, beside);
    triangular("trsm", "RUN", first, below);
    gemm(-1, below, beside, 1, last);
    factor_in_halves(last, threaded);
  }

  Topology topology_;
  std::set<int> cpus_;
  Crew crew_;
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
