#include "suites/blas/routine_kernel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "core/errors.h"
#include "specs/blas_calls.h"
#include "suites/blas/residual.h"
#include "suites/blas/search.h"

namespace peakbench::blas {
namespace {

// Zeros also save power, which raises a GPU's clock by up to a half. Skipping them saves far more.
constexpr double skipping_gain = 3;

class RoutineKernel : public Kernel {
 public:
  RoutineKernel(Workbench& bench, const Task& task, Trial trial)
      : problem_(bench, task),
        method_(trial == Trial::recast  ? fastest_recasting(problem_)
                : trial == Trial::zeros ? problem_.library_methods().front()
                                        : fastest_library_method(problem_)) {
    if (trial == Trial::zeros) zeros_ = compare_on_zeros(problem_, method_);
    residual_ = check_method(problem_, method_);
  }

  void describe(Row& row) const override {
    const Task& task = problem_.task;
    std::vector<std::string> notes;
    if (row.note) notes.push_back(*row.note);
    if (task.transpose_a || task.transpose_b)
      notes.emplace_back(task.transpose_a ? "A transposed" : "B transposed");
    if (!method_.name.empty()) notes.push_back(method_.name);
    if (misaligned()) notes.emplace_back("unaligned (multiples of 16 suit tensor cores)");
    if (zeros_)
      notes.push_back(fmt::format("{:.2f} times its rate on dense matrices", zeros_->gain));
    if (!notes.empty()) row.note = fmt::format("{}", fmt::join(notes, ", "));
    row.operands = zeros_ ? Operands::zero : Operands::random;
    row.instructions = specs::call_words(task.call);
    row.library->shape = specs::size_words(task.call);
    if (skips_zeros()) row.library->nominal_rate = zeros_->nominal_rate;
    if (std::isfinite(residual_.value)) row.library->residual = residual_.value;
  }

  // The first check is the constructor's, whose residual the row shows.
  void check() override {
    if (std::exchange(checked_, true)) residual_ = check_method(problem_, method_);
    if (!residual_.passes()) {
      throw WrongResult(
          fmt::format("the residual is {:.3g}, and rounding accounts for {:.3g} at most",
                      residual_.value, residual_.limit));
    }
    if (skips_zeros())
      throw Unavailable("the library skips zeros, so a rate on them is only nominal");
  }

  Sample run(std::uint64_t trips) override {
    Sample sample{.seconds = problem_.time(method_, trips)};
    sample.operations = static_cast<double>(trips) * problem_.task.flops();
    sample.contended = problem_.backend.contended();
    return sample;
  }

  void execute(std::uint64_t trips) override { run(trips); }

 private:
  [[nodiscard]] bool misaligned() const {
    const auto off = [](const Matrix& matrix) {
      return matrix.stride * bits(matrix.type) % 128 != 0;
    };
    return is_narrow(problem_.a.type) && (off(problem_.a) || off(problem_.c));
  }

  [[nodiscard]] bool skips_zeros() const { return zeros_ && zeros_->gain > skipping_gain; }

  Problem problem_;
  Method method_;
  Residual residual_;
  bool checked_ = false;
  std::optional<OnZeros> zeros_;
};

}  // namespace

std::unique_ptr<Kernel> make_routine_kernel(Workbench& bench, const Task& task, Trial trial) {
  return std::make_unique<RoutineKernel>(bench, task, trial);
}

}  // namespace peakbench::blas
