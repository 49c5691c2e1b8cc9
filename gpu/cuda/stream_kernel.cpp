#include "gpu/cuda/stream_kernel.h"

#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/errors.h"
#include "core/recurrence.h"

namespace peakbench::gpu {
namespace {

// Arrays are one tile of random words over and over, each time plus the tile's number times a step.
// So the sum of gigabytes is known without a pass on the host, and still depends on every address.
constexpr std::array<std::uint32_t, 3> tile_steps{0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D};
constexpr std::uint32_t triad_factor = 0x27D4EB2F;
constexpr float sweep_factor = 0x1.3C6EF4p-10F;

class StreamKernel : public Kernel {
 public:
  StreamKernel(Card& card, const StreamJob& job, double operations_per_trip)
      : card_(card),
        job_(job),
        operations_per_trip_(operations_per_trip),
        tiles_(std::size_t{job.tiles} * card.sms()),
        array_bytes_((job.on_chip() ? 1 : tiles_) * tile_bytes),
        tile_(random_tile()),
        operands_(upload(std::as_bytes(std::span(tile_)))),
        memory_(device_memory(array_bytes_ * job.arrays())) {
    for (int array = 0; array < job_.arrays(); ++array) fill(array);
    expected_ = expected_sum();
  }

  void check() override {
    if (!stores()) {
      run(1);
      return;
    }
    require(cudaMemset(array(0), 0, array_bytes_));
    execute(1);
    require_sum(card_.launch(stream_loop(Stream::read), arguments(), 1), 1);
  }

  Sample run(std::uint64_t trips) override {
    const std::span<const BlockReport> reports = card_.launch(job_.entry, arguments(), trips);
    if (!stores()) require_sum(reports, trips);
    Sample sample = card_.sample(operations_per_trip_);
    if (!job_.on_chip()) {
      // L2 and memory have clocks of their own, and SMs share them unevenly.
      sample.clock_hz.reset();
      sample.units.clear();
    }
    return sample;
  }

  void execute(std::uint64_t trips) override { card_.launch(job_.entry, arguments(), trips); }

 private:
  [[nodiscard]] bool stores() const { return job_.stream >= Stream::write; }
  [[nodiscard]] std::byte* array(int index) const { return memory_.get() + (index * array_bytes_); }

  // A sweep's tiles are all alike, so that the host can follow the arithmetic of one.
  [[nodiscard]] std::uint32_t step(int array) const {
    return job_.fmas > 0 || job_.on_chip() ? 0 : tile_steps.at(array);
  }

  [[nodiscard]] std::vector<Word> random_tile() const {
    OperandSource source(Purpose::random);
    std::vector<Word> tile(tile_words);
    for (Word& word : tile)
      word = source.accumulator({Op::fma, job_.fmas > 0 ? Type::fp32 : Type::int32});
    return tile;
  }

  [[nodiscard]] Arguments arguments() const {
    return {.operands = reinterpret_cast<const Word*>(operands_.get()),
            .pairs = {{step(0), triad_factor}, {std::bit_cast<std::uint32_t>(sweep_factor)}},
            .arrays = {array(0), array(1 % job_.arrays()), array(2 % job_.arrays())},
            .tiles = job_.tiles,
            .stride = job_.on_chip() ? 0 : static_cast<std::uint32_t>(card_.sms())};
  }

  void fill(int index) {
    Arguments filling = arguments();
    filling.arrays[0] = array(index);
    filling.pairs[0][0] = step(index);
    card_.launch(stream_loop(Stream::write), filling, 1);
  }

  [[nodiscard]] std::uint32_t expected_sum() const {
    std::uint32_t tile_sum = 0;
    for (const Word word : tile_) {
      auto value = std::bit_cast<float>(static_cast<std::uint32_t>(word));
      for (int i = 0; i < job_.fmas; ++i) value = std::fma(value, sweep_factor, value);
      tile_sum += std::bit_cast<std::uint32_t>(value);
    }
    const auto sum_of = [&](int array) {
      return static_cast<std::uint32_t>((tiles_ * tile_sum) +
                                        (tiles_ * (tiles_ - 1) / 2 * tile_words * step(array)));
    };
    if (job_.stream == Stream::triad) return sum_of(1) + (triad_factor * sum_of(2));
    return sum_of(job_.stream == Stream::copy ? 1 : 0);
  }

  void require_sum(std::span<const BlockReport> reports, std::uint64_t passes) const {
    const std::uint64_t sum = std::accumulate(
        reports.begin(), reports.end(), std::uint64_t{0},
        [](std::uint64_t so_far, const BlockReport& report) { return so_far + report.digest; });
    if (static_cast<std::uint32_t>(sum) != static_cast<std::uint32_t>(passes * expected_)) {
      throw WrongResult("the sum of the data differs from the host reference");
    }
  }

  Card& card_;
  StreamJob job_;
  double operations_per_trip_;
  std::size_t tiles_;  // of each array, in one trip of all blocks
  std::size_t array_bytes_;
  std::vector<Word> tile_;
  Memory operands_;
  Memory memory_;
  std::uint32_t expected_ = 0;
};

}  // namespace

std::unique_ptr<Kernel> make_stream_kernel(Card& card, const StreamJob& job,
                                           double operations_per_trip) {
  card.activate();
  return std::make_unique<StreamKernel>(card, job, operations_per_trip);
}

}  // namespace peakbench::gpu
