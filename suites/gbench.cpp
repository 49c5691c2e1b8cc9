#include "suites/gbench.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/sampler.h"
#include "core/text.h"
#include "core/units.h"

namespace peakbench::suites {
namespace {

// Beside a batch this long, a launch, a check of its results or a clock probe costs little.
constexpr double batch_seconds = 0.04;

// Google Benchmark calls a benchmark many times over, and a kernel can hold gigabytes and spinning
// threads. So one kernel lives at a time, from its first call to the next one's.
class Stage {
 public:
  void time(benchmark::State& state, const Benchmark& row) {
    if (current_ != &row) prepare(row);
    double operations = 0;
    double own_seconds = 0;
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(batch_trips_))) {
      throw_if_interrupted();
      const Sample sample = kernel_->run(batch_trips_);
      operations += sample.operations;
      own_seconds += sample.seconds;
    }
    // The library divides the first by its own time. The second is our timer over the same runs.
    state.counters[row.row.unit] = benchmark::Counter(operations, benchmark::Counter::kIsRate);
    state.counters["own_timer"] = operations / own_seconds;
  }

  std::size_t failed = 0;

 private:
  void prepare(const Benchmark& row) {
    current_ = nullptr;
    kernel_.reset();
    kernel_ = row.make(Operands::random);
    kernel_->check();
    batch_trips_ = trips_lasting(*kernel_, batch_seconds);
    kernel_->run(batch_trips_);  // the first run of a length checks its results in full
    current_ = &row;
  }

  const Benchmark* current_ = nullptr;
  std::unique_ptr<Kernel> kernel_;
  std::uint64_t batch_trips_ = 0;
};

void run_row(benchmark::State& state, const Benchmark& row, Stage& stage) {
  try {
    stage.time(state, row);
  } catch (const Unavailable& error) {
    state.SkipWithError(error.what());
  } catch (const std::runtime_error& error) {
    ++stage.failed;
    state.SkipWithError(error.what());
  }
}

// The library would crash on this.
void check_value(std::string_view flag) {
  const std::string value(flag.substr(flag.find('=') + 1));
  if (flag.starts_with("--benchmark_repetitions=") && parse_number(value).value_or(1) < 1) {
    throw BadInput("--benchmark_repetitions must be 1 or more.");
  }
}

}  // namespace

void configure_gbench(const std::vector<std::string>& flags) {
  std::ranges::for_each(flags, check_value);
  static std::string program = "peakbench";  // the library keeps the pointer
  std::vector<std::string> words = flags;
  std::vector<char*> arguments{program.data()};
  for (std::string& word : words) arguments.push_back(word.data());
  int count = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  // Left to itself, the library answers a bad value with its usage and exit code 0.
  benchmark::Initialize(&count, arguments.data(), [] {
    throw BadInput(
        "a --benchmark_ flag has a value that Google Benchmark does not take. See `peakbench "
        "gbench --help`.");
  });
  if (count > 1) {
    throw BadInput(
        fmt::format("Google Benchmark does not take '{}'. Its flags are written --benchmark_NAME="
                    "VALUE; see `peakbench gbench --help`.",
                    shortened(arguments[1])));
  }
}

GbenchResult run_gbench(const std::vector<DevicePlan>& plans) {
  Stage stage;
  for (const DevicePlan& plan : plans) {
    const DeviceRecord device = plan.device->describe();
    benchmark::AddCustomContext(device.id, device.name);
    for (const Benchmark& row : plan.benchmarks) {
      if (!row.runnable()) continue;
      const std::string name = fmt::format("{}/{}/{}", device.id, row.row.id, row.row.scope);
      benchmark::RegisterBenchmark(name.c_str(), [&row, &stage](benchmark::State& state) {
        run_row(state, row, stage);
      })->UseRealTime();
    }
  }
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();
  return {matched, stage.failed};
}

}  // namespace peakbench::suites
