#include "suites/gbench.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "core/errors.h"
#include "core/os/file.h"
#include "core/os/interrupt.h"
#include "core/text.h"
#include "core/units.h"

namespace peakbench::suites {
namespace {

// Batches grow to this length, beside which a launch, a check or a clock probe costs little.
constexpr double batch_seconds = 0.04;

// Google Benchmark calls a benchmark many times over, and a kernel can hold gigabytes and spinning
// threads. So one kernel lives at a time, from its first call to the next one's.
class Stage {
 public:
  Kernel& kernel_of(const Benchmark& row) {
    if (current_ != &row) {
      current_ = nullptr;
      kernel_.reset();
      kernel_ = row.make(Operands::random);
      kernel_->check();
      current_ = &row;
    }
    return *kernel_;
  }

  std::size_t failed = 0;

 private:
  const Benchmark* current_ = nullptr;
  std::unique_ptr<Kernel> kernel_;
};

void time_kernel(benchmark::State& state, Kernel& kernel, const std::string& unit) {
  double operations = 0;
  double own_seconds = 0;
  for (benchmark::IterationCount trips = 1; state.KeepRunningBatch(trips);) {
    throw_if_interrupted();
    const Sample sample = kernel.run(static_cast<std::uint64_t>(trips));
    operations += sample.operations;
    own_seconds += sample.seconds;
    if (sample.seconds < batch_seconds) trips *= 2;
  }
  // The library divides the first by its own time. The second is our timer over the same runs.
  state.counters[unit] = benchmark::Counter(operations, benchmark::Counter::kIsRate);
  state.counters["own_timer"] = operations / own_seconds;
}

void run_row(benchmark::State& state, const Benchmark& row, Stage& stage) {
  try {
    time_kernel(state, stage.kernel_of(row), row.row.unit);
  } catch (const Unavailable& error) {
    state.SkipWithError(error.what());
  } catch (const std::runtime_error& error) {
    ++stage.failed;
    state.SkipWithError(error.what());
  }
}

// The library would exit with a failed verdict's code on the first, and crash on the second.
void check_value(std::string_view flag) {
  const std::string value(flag.substr(flag.find('=') + 1));
  if (flag.starts_with("--benchmark_out=") && !value.empty()) {
    if (OutputFile(value).is_standard_output()) {
      throw BadInput("for JSON on standard output, use --benchmark_format=json.");
    }
  }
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
