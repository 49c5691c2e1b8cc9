#include "gpu/cuda/link_kernel.h"

#include <algorithm>
#include <random>

#include "core/errors.h"
#include "core/os/stopwatch.h"

namespace peakbench::gpu {
namespace {

class LinkKernel : public Kernel {
 public:
  LinkKernel(Card& card, cudaMemcpyKind direction) : card_(card), direction_(direction) {}

  // Random data goes up, is wiped on the host, and must come back.
  void check() override {
    const std::span words(reinterpret_cast<std::uint64_t*>(host_.get()),
                          link_bytes_per_trip / sizeof(std::uint64_t));
    std::ranges::generate(words, Random());
    copy(cudaMemcpyHostToDevice, 1);
    std::ranges::fill(words, 0);
    copy(cudaMemcpyDeviceToHost, 1);
    if (!std::ranges::all_of(
            words, [random = Random()](std::uint64_t word) mutable { return word == random(); })) {
      throw WrongResult("data came back from the GPU changed");
    }
  }

  Sample run(std::uint64_t trips) override {
    const Stopwatch stopwatch;
    execute(trips);
    return {.operations = static_cast<double>(trips * link_bytes_per_trip),
            .seconds = stopwatch.seconds(),
            .contended = card_.shared()};
  }

  void execute(std::uint64_t trips) override { copy(direction_, trips); }

 private:
  using Random =
      std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0>;

  void copy(cudaMemcpyKind direction, std::uint64_t times) {
    const bool up = direction == cudaMemcpyHostToDevice;
    for (std::uint64_t i = 0; i < times; ++i) {
      require(cudaMemcpyAsync((up ? device_ : host_).get(), (up ? host_ : device_).get(),
                              link_bytes_per_trip, direction, nullptr));
    }
    require(cudaStreamSynchronize(nullptr));
  }

  Card& card_;
  cudaMemcpyKind direction_;
  Memory host_ = pinned_memory(link_bytes_per_trip);
  Memory device_ = device_memory(link_bytes_per_trip);
};

}  // namespace

std::unique_ptr<Kernel> make_link_kernel(Card& card, cudaMemcpyKind direction) {
  card.activate();
  return std::make_unique<LinkKernel>(card, direction);
}

}  // namespace peakbench::gpu
