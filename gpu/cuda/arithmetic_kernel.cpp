#include "gpu/cuda/arithmetic_kernel.h"

#include <cstring>
#include <utility>

#include "core/errors.h"
#include "gpu/block_reports.h"
#include "gpu/cuda/texture.h"

namespace peakbench::gpu {
namespace {

// A problem in the GPU's memory.
class LoadedProblem {
 public:
  explicit LoadedProblem(Problem problem)
      : problem_(std::move(problem)),
        operands_(upload(std::as_bytes(std::span(problem_.operands)))),
        shared_image_(upload(problem_.shared_image)),
        results_(problem_.result_words.size() * problem_.threads),
        device_results_(device_memory(results_.size() * sizeof(Word))) {
    if (problem_.texture) texture_.emplace(*problem_.texture);
  }

  [[nodiscard]] Arguments arguments() const {
    Arguments arguments{.operands = reinterpret_cast<const Word*>(operands_.get()),
                        .results = reinterpret_cast<Word*>(device_results_.get()),
                        .texture = texture_ ? texture_->object() : 0,
                        .shared_image = shared_image_.get()};
    std::memcpy(arguments.pairs, problem_.pairs.data(), sizeof arguments.pairs);
    return arguments;
  }

  void require_sound_results() {
    require(cudaMemcpy(results_.data(), device_results_.get(), results_.size() * sizeof(Word),
                       cudaMemcpyDeviceToHost));
    if (const auto fault = find_fault(problem_, results_)) throw WrongResult(*fault);
  }

 private:
  Problem problem_;
  Memory operands_;
  Memory shared_image_;
  std::vector<Word> results_;
  Memory device_results_;
  std::optional<Texture> texture_;
};

class ArithmeticKernel : public Kernel {
 public:
  ArithmeticKernel(Card& card, const Entry& entry, double operations_per_trip,
                   ProblemMaker make_problem, Operands operands)
      : card_(card),
        entry_(entry),
        operations_per_trip_(operations_per_trip),
        make_problem_(std::move(make_problem)),
        timed_(make_problem_(timed_purpose(operands))) {}

  void check() override {
    LoadedProblem problem(make_problem_(Purpose::check));
    require_agreement(card_.launch(entry_, problem.arguments(), 1));
    problem.require_sound_results();
  }

  // The results are fetched once for each number of trips. Later launches must repeat their digest.
  Sample run(std::uint64_t trips) override {
    const std::span<const BlockReport> reports = card_.launch(entry_, timed_.arguments(), trips);
    require_agreement(reports);
    if (trips != last_trips_) {
      timed_.require_sound_results();
    } else if (reports.front().digest != last_digest_) {
      throw WrongResult("two launches of the same work gave different results");
    }
    last_trips_ = trips;
    last_digest_ = reports.front().digest;
    return card_.sample(operations_per_trip_);
  }

  void execute(std::uint64_t trips) override { card_.launch(entry_, timed_.arguments(), trips); }

 private:
  Card& card_;
  Entry entry_;
  double operations_per_trip_;
  ProblemMaker make_problem_;
  LoadedProblem timed_;
  std::uint64_t last_trips_ = 0;
  std::uint64_t last_digest_ = 0;
};

}  // namespace

std::unique_ptr<Kernel> make_arithmetic_kernel(Card& card, const Entry& entry,
                                               double operations_per_trip,
                                               ProblemMaker make_problem, Operands operands) {
  card.activate();
  return std::make_unique<ArithmeticKernel>(card, entry, operations_per_trip,
                                            std::move(make_problem), operands);
}

}  // namespace peakbench::gpu
