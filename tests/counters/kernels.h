// Kernels and benchmarks for the counter tests, invented and real.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/errors.h"
#include "counters/calibration.h"
#include "counters/source.h"
#include "suites/selection.h"
#include "suites/verifier.h"

namespace peakbench::test {

using counters::Loop;

class InventedKernel : public Kernel {
 public:
  explicit InventedKernel(Loop loop) : loop_(std::move(loop)) {}
  void check() override {}
  Sample run(std::uint64_t /*trips*/) override { throw std::logic_error("counting times nothing"); }
  void execute(std::uint64_t trips) override { loop_(trips); }

 private:
  Loop loop_;
};

inline Benchmark declaring(const std::vector<Work>& work, const Loop& loop = [](std::uint64_t) {}) {
  return {.row = {.id = counters::label(work.front()) + ".invented", .units = 1},
          .work = work,
          .make = [loop](Operands) { return std::make_unique<InventedKernel>(loop); }};
}

// The row after one source has counted it.
inline Row verified(const Benchmark& benchmark,
                    const std::function<std::unique_ptr<counters::Source>()>& open) {
  Row row = benchmark.row;
  row.status = Status::ok;
  suites::Verifier({{"the source", open}}).verify(benchmark, row);
  return row;
}

// The peak rows that can run on a real device, at the device's first scope.
struct RealRows {
  explicit RealRows(const std::string& device) : machine(suites::open_devices({{device}})) {
    const auto plans = suites::select(machine, {.suites = {Suite::peak}, .all = true});
    benchmarks = plans.front().benchmarks;
    const std::string scope = benchmarks.front().row.scope;
    std::erase_if(benchmarks, [&](const Benchmark& benchmark) {
      return !benchmark.runnable() || benchmark.row.scope != scope;
    });
  }

  suites::Machine machine;
  std::vector<Benchmark> benchmarks;
};

// What `action` throws as Unavailable, if anything.
inline std::optional<std::string> refusal_of(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Unavailable& error) {
    return error.what();
  }
}

}  // namespace peakbench::test
