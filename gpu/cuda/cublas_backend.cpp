#include "gpu/cuda/cublas_backend.h"

#include <optional>

#include "core/number_format.h"
#include "gpu/cuda/cublas_api.h"
#include "gpu/cuda/cublas_products.h"
#include "gpu/kernels/matrices.h"

namespace peakbench::gpu {
namespace {

using blas::Index;
using blas::Matrix;
using cublas::data_type;
using cublas::diagonal_non_unit;
using cublas::fill_lower;
using cublas::op_plain;
using cublas::side_left;

constexpr int toolkit_version = CUDART_VERSION / 1000;

// Memory that grows on first use, so that no later call is timed with an allocation in it.
class Scratch {
 public:
  std::byte* at_least(std::size_t bytes) {
    if (!memory_ || bytes > bytes_) {
      memory_.reset();
      memory_ = device_memory(bytes);
      bytes_ = bytes;
    }
    return memory_->get();
  }

 private:
  std::optional<Memory> memory_;
  std::size_t bytes_ = 0;
};

std::shared_ptr<CUevent_st> make_event() {
  cudaEvent_t event = nullptr;
  require(cudaEventCreate(&event));
  return {event, cudaEventDestroy};
}

// The classic routines take their sizes as int, and their scalars by address.
int narrowed(Index size) { return static_cast<int>(size); }
const void* narrowed(const Word& scalar) { return &scalar; }
int narrowed(int choice) { return choice; }
std::byte* narrowed(std::byte* data) { return data; }

struct Step {
  long long elements;
};
long long narrowed(Step step) { return step.elements; }

class CublasBackend : public blas::Backend {
 public:
  explicit CublasBackend(Card& card) : card_(card) {}

  blas::Identity identity(Type /*type*/) override { return {"cuBLAS " + blas_.version()}; }

  blas::Identity solver_identity(bool /*pivoting*/) override {
    if (!solver_) solver_.emplace("cusolver", toolkit_version - 1);
    return {"cuSOLVER " + solver_->version()};
  }

  [[nodiscard]] Type result_type(Type inputs) const override {
    if (inputs == Type::fp8) return Type::bf16;
    return inputs == Type::int8 ? Type::int32 : inputs;
  }

  std::size_t free_bytes() override {
    card_.activate();
    std::size_t free = 0;
    std::size_t total = 0;
    require(cudaMemGetInfo(&free, &total));
    return free;
  }

  std::shared_ptr<std::byte> allocate(std::size_t bytes) override { return device_memory(bytes); }

  void fill(const blas::Fill& values, const Matrix& target) override {
    require(launch_fill(values, target));
  }

  void transform(blas::Transform kind, const Matrix& source, const Matrix& target) override {
    require(launch_transform(kind, source, target));
  }

  blas::Vector apply(const Matrix& matrix, blas::Region region, const blas::Vector& x) override {
    blas::Vector y(matrix.transpose().inner_size());
    const std::size_t x_bytes = x.size() * sizeof(double);
    const std::size_t y_bytes = y.size() * sizeof(double);
    auto* input = reinterpret_cast<double*>(vectors_.at_least(x_bytes + y_bytes));
    double* output = input + x.size();
    require(cudaMemcpy(input, x.data(), x_bytes, cudaMemcpyHostToDevice));
    require(cudaMemset(output, 0, y_bytes));
    require(launch_apply(matrix, region, input, output));
    require(cudaMemcpy(y.data(), output, y_bytes, cudaMemcpyDeviceToHost));
    return y;
  }

  double time(const std::function<void()>& work) override {
    if (!start_) start_ = make_event();
    if (!stop_) stop_ = make_event();
    require(cudaEventRecord(start_.get(), nullptr));
    work();
    require(cudaEventRecord(stop_.get(), nullptr));
    require(cudaEventSynchronize(stop_.get()));
    float milliseconds = 0;
    require(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()));
    return milliseconds * 1e-3;
  }

  void lead_in(const std::function<void()>& work) override { work(); }

  std::vector<blas::Method> products(const Matrix& a, const Matrix& b, const Matrix& c) override {
    if (!products_) products_.emplace(lt_);
    return products_->methods(a, b, c);
  }

  void gemm(double alpha, const Matrix& a, const Matrix& b, double beta, const Matrix& c) override {
    const int op_a = a.transposed ? cublas::op_transposed : op_plain;
    const int op_b = b.transposed ? cublas::op_transposed : op_plain;
    if (c.count == 1) {
      call("gemm_v2", c, op_a, op_b, c.rows, c.columns, a.inner_size(), encode(c.type, alpha),
           a.data, a.stride, b.data, b.stride, encode(c.type, beta), c.data, c.stride);
    } else {
      call("gemmStridedBatched", c, op_a, op_b, c.rows, c.columns, a.inner_size(),
           encode(c.type, alpha), a.data, a.stride, Step{a.step}, b.data, b.stride, Step{b.step},
           encode(c.type, beta), c.data, c.stride, Step{c.step}, c.count);
    }
  }

  void symm(const Matrix& a, const Matrix& b, const Matrix& c) override {
    call("symm_v2", c, side_left, fill_lower, c.rows, c.columns, one(c), a.data, a.stride, b.data,
         b.stride, one(c), c.data, c.stride);
  }

  void syrk(const Matrix& a, const Matrix& c) override {
    call("syrk_v2", c, fill_lower, op_plain, c.rows, a.columns, one(c), a.data, a.stride, one(c),
         c.data, c.stride);
  }

  void syr2k(const Matrix& a, const Matrix& b, const Matrix& c) override {
    call("syr2k_v2", c, fill_lower, op_plain, c.rows, a.columns, one(c), a.data, a.stride, b.data,
         b.stride, one(c), c.data, c.stride);
  }

  // cuBLAS takes a third matrix for the result. Passing B there gives the BLAS's meaning.
  void trmm(const Matrix& a, const Matrix& b) override {
    call("trmm_v2", b, side_left, fill_lower, op_plain, diagonal_non_unit, b.rows, b.columns,
         one(b), a.data, a.stride, b.data, b.stride, b.data, b.stride);
  }

  void trsm(const Matrix& a, const Matrix& b) override {
    call("trsm_v2", b, side_left, fill_lower, op_plain, diagonal_non_unit, b.rows, b.columns,
         one(b), a.data, a.stride, b.data, b.stride);
  }

  void getrf(const Matrix& a, bool pivoting) override {
    if (!solver_handle_) solver_handle_ = solver_->make("DnCreate", "DnDestroy");
    if (!parameters_) parameters_ = solver_->make("DnCreateParams", "DnDestroyParams");
    const cudaDataType type = data_type(a.type);
    std::size_t device_bytes = 0;
    std::size_t host_bytes = 0;
    solver_->call("DnXgetrf_bufferSize", solver_handle_.get(), parameters_.get(), a.rows, a.rows,
                  type, a.data, a.stride, type, &device_bytes, &host_bytes);
    host_workspace_.resize(host_bytes);
    solver_->call("DnXgetrf", solver_handle_.get(), parameters_.get(), a.rows, a.rows, type, a.data,
                  a.stride, pivoting ? pivots_for(a.rows) : nullptr, type,
                  workspace_.at_least(device_bytes), device_bytes, host_workspace_.data(),
                  host_bytes, ignored_info_.at_least(sizeof(int)));
  }

  void getrs(const Matrix& factors, const Matrix& b) override {
    solver_->call("DnXgetrs", solver_handle_.get(), parameters_.get(), op_plain, b.rows, b.columns,
                  data_type(b.type), factors.data, factors.stride, pivots_for(b.rows),
                  data_type(b.type), b.data, b.stride, ignored_info_.at_least(sizeof(int)));
  }

  std::vector<Index> pivots(Index order) override {
    std::vector<Index> all(order);
    require(
        cudaMemcpy(all.data(), pivots_for(order), order * sizeof(Index), cudaMemcpyDeviceToHost));
    return all;
  }

  [[nodiscard]] bool contended() const override { return card_.shared(); }

 private:
  static Word one(const Matrix& matrix) { return encode(matrix.type, 1); }

  std::byte* pivots_for(Index order) { return pivots_.at_least(order * sizeof(Index)); }

  void call(const char* routine, const Matrix& result, const auto&... arguments) {
    if (!handle_) handle_ = blas_.make("Create_v2", "Destroy_v2");
    blas_.call((result.type == Type::fp64 ? 'D' : 'S') + std::string(routine), handle_.get(),
               narrowed(arguments)...);
  }

  Card& card_;
  cublas::Api lt_{"cublasLt", toolkit_version};
  cublas::Api blas_{"cublas", toolkit_version};
  std::optional<cublas::Api> solver_;
  std::optional<Products> products_;
  cublas::Object handle_;
  cublas::Object solver_handle_;
  cublas::Object parameters_;
  std::shared_ptr<CUevent_st> start_;
  std::shared_ptr<CUevent_st> stop_;
  Scratch vectors_;
  Scratch workspace_;
  Scratch pivots_;
  Scratch ignored_info_;  // a failed factorisation shows in the residual
  std::vector<std::byte> host_workspace_;
};

}  // namespace

std::shared_ptr<blas::Backend> open_cublas(Card& card) {
  return std::make_shared<CublasBackend>(card);
}

}  // namespace peakbench::gpu
