#include "gpu/cuda/stream_kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/errors.h"
#include "core/recurrence.h"
#include "core/units.h"
#include "gpu/working_sets.h"

namespace peakbench::gpu {
namespace {

// Arrays are one tile of random words over and over, each time plus the tile's number times a step.
// So the sum of gigabytes is known without a pass on the host, and still depends on every address.
constexpr std::array<std::uint32_t, 3> tile_steps{0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D};
constexpr std::uint32_t triad_factor = 0x27D4EB2F;
constexpr float sweep_factor = 0x1.3C6EF4p-10F;

// A trial moves this much, or less where FMAs set the pace, so that its start and end count for
// little.
constexpr double trial_bytes = 2e9;
constexpr double most_gain_from_l2 = 1.02;
constexpr BatchQueue empty_queue{};

class StreamKernel : public Kernel {
 public:
  StreamKernel(Card& card, const StreamJob& job, double operations_per_trip)
      : card_(card),
        job_(job),
        folds_(job.stream == Stream::read_l2 ? 1 : folds_within(job.bytes(), free_memory_bytes())),
        operations_per_pass_(operations_per_trip / folds_),
        tiles_(job.tiles / folds_),
        loop_(job.loops.front()),
        tile_(random_tile()),
        operands_(upload(std::as_bytes(std::span(tile_)))),
        queue_(upload(std::as_bytes(std::span(&empty_queue, 1)))),
        memory_(device_memory(array_bytes() * arrays())),
        expected_(expected_sum()) {
    for (int array = 0; array < arrays(); ++array) fill(array);
    if (job_.loops.size() > 1) keep_fastest_loop();
    if (folds_ > 1) require_clear_of_l2();
  }

  void describe(Row& row) const override {
    row.working_set_bytes = job_.bytes() / folds_;
    row.instructions = fmt::format("{}, in batches of {}", row.instructions.value_or(""),
                                   format_bytes(1.0 * loop_.batch_tiles * tile_bytes));
  }

  void check() override {
    if (!stores(job_.stream)) {
      run(1);
      return;
    }
    require(cudaMemset(array(0), 0, array_bytes()));
    card_.launch(loop_.entry, arguments(), 1);
    require_sum(card_.launch(stream_loops(Stream::read).front().entry, arguments(), 1), 1);
  }

  Sample run(std::uint64_t trips) override {
    const std::uint64_t passes = trips * folds_;
    const std::span<const BlockReport> reports = card_.launch(loop_.entry, arguments(), passes);
    if (!stores(job_.stream)) require_sum(reports, passes);
    // L2 and memory have clocks of their own, and SMs share them unevenly.
    Sample sample = card_.sample(operations_per_pass_);
    sample.clock_hz.reset();
    sample.units.clear();
    return sample;
  }

  void execute(std::uint64_t trips) override {
    card_.launch(loop_.entry, arguments(), trips * folds_);
  }

 private:
  [[nodiscard]] int arrays() const { return arrays_of(job_.stream); }
  [[nodiscard]] std::size_t array_bytes() const { return std::size_t{tiles_} * tile_bytes; }
  [[nodiscard]] std::byte* array(int index) const {
    return memory_.get() + (index % arrays() * array_bytes());
  }

  // A sweep's tiles are all alike, so that the host can follow the arithmetic of one.
  [[nodiscard]] std::uint32_t step(int array) const {
    return job_.fmas() > 0 ? 0 : tile_steps.at(array);
  }

  [[nodiscard]] std::vector<Word> random_tile() const {
    OperandSource source(Purpose::random);
    std::vector<Word> tile(tile_words);
    for (Word& word : tile)
      word = source.accumulator({Op::fma, job_.fmas() > 0 ? Type::fp32 : Type::int32});
    return tile;
  }

  [[nodiscard]] Arguments arguments() const {
    return {.operands = reinterpret_cast<const Word*>(operands_.get()),
            .pairs = {{step(0), triad_factor}, {std::bit_cast<std::uint32_t>(sweep_factor)}},
            .arrays = {array(0), array(1), array(2)},
            .tiles = tiles_,
            .queue = reinterpret_cast<BatchQueue*>(queue_.get())};
  }

  void fill(int index) {
    Arguments filling = arguments();
    filling.arrays[0] = array(index);
    filling.pairs[0][0] = step(index);
    card_.launch(stream_loops(Stream::write).front().entry, filling, 1);
  }

  // Tiles a second, over the first `tiles` of each array: the faster of two launches.
  double trial_rate(const StreamLoop& loop, std::uint32_t tiles) {
    Arguments trial = arguments();
    trial.tiles = tiles;
    const double bytes = trial_bytes / std::max(1, job_.fmas() / 32);
    const double passes = std::ceil(bytes / tile_bytes / arrays() / tiles);
    const auto rate = [&] {
      card_.launch(loop.entry, trial, static_cast<std::uint64_t>(passes));
      return card_.sample(1.0 * tiles / card_.sms()).rate();
    };
    return std::max(rate(), rate());
  }

  // The fastest batch is about the smallest that hides the latency, which depends on the card.
  // Memory can be an eighth slower in a row's first milliseconds, so each loop gets a second turn.
  void keep_fastest_loop() {
    double fastest = 0;
    for (int turn = 0; turn < 2; ++turn) {
      for (const StreamLoop& loop : job_.loops) {
        const double rate = trial_rate(loop, tiles_);
        if (rate > fastest) loop_ = loop;
        fastest = std::max(fastest, rate);
      }
    }
  }

  // If L2 keeps a part of the arrays, that part is worth twice as much in half of them.
  void require_clear_of_l2() {
    const std::uint32_t half = tiles_ / loop_.batch_tiles / 2 * loop_.batch_tiles;
    if (trial_rate(loop_, half) <= most_gain_from_l2 * trial_rate(loop_, tiles_)) return;
    throw Unavailable(
        "too little GPU memory is free to get clear of L2; stop the programs that hold the rest");
  }

  [[nodiscard]] std::uint32_t expected_sum() const {
    std::uint32_t tile_sum = 0;
    for (const Word word : tile_) {
      auto value = std::bit_cast<float>(static_cast<std::uint32_t>(word));
      for (int i = 0; i < job_.fmas(); ++i) value = std::fma(value, sweep_factor, value);
      tile_sum += std::bit_cast<std::uint32_t>(value);
    }
    const std::uint64_t tiles = tiles_;
    const auto sum_of = [&](int array) {
      return static_cast<std::uint32_t>((tiles * tile_sum) +
                                        (tiles * (tiles - 1) / 2 * tile_words * step(array)));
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
  std::uint32_t folds_;  // the passes in a trip
  double operations_per_pass_;
  std::uint32_t tiles_;  // of each array
  StreamLoop loop_;
  std::vector<Word> tile_;
  Memory operands_;
  Memory queue_;
  Memory memory_;
  std::uint32_t expected_;
};

}  // namespace

std::unique_ptr<Kernel> make_stream_kernel(Card& card, const StreamJob& job,
                                           double operations_per_trip) {
  card.activate();
  return std::make_unique<StreamKernel>(card, job, operations_per_trip);
}

}  // namespace peakbench::gpu
