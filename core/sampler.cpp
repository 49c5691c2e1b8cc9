#include "core/sampler.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

#include "core/errors.h"
#include "core/estimate.h"
#include "core/os/interrupt.h"
#include "core/os/stopwatch.h"
#include "core/recurrence.h"
#include "core/sample_log.h"
#include "core/sensor_log.h"

namespace peakbench {
namespace {

constexpr double trace_step_seconds = 0.1;
constexpr double max_trace_points = 600;
constexpr double short_sample_share = 0.85;  // of the planned length

Sample take_sample(Kernel& kernel, std::uint64_t trips) {
  throw_if_interrupted();
  return kernel.run(trips);
}

std::uint64_t scaled_trips(std::uint64_t trips, double taken_seconds, double wanted_seconds) {
  return static_cast<std::uint64_t>(
      std::ceil(static_cast<double>(trips) * wanted_seconds / taken_seconds));
}

std::vector<Sample> attempt(Kernel& kernel, const Benchmark& benchmark) {
  const SamplingPlan& plan = benchmark.plan;
  std::uint64_t trips = trips_lasting(kernel, plan.sample_seconds);
  for (const Stopwatch warm_up; warm_up.seconds() < plan.warm_up_seconds;) {
    // A core that has just woken its wide units is slow, and so misleads the calibration.
    const double taken = take_sample(kernel, trips).seconds;
    if (taken < plan.sample_seconds * short_sample_share) {
      trips = scaled_trips(trips, taken, plan.sample_seconds);
    }
  }
  std::this_thread::sleep_for(std::chrono::duration<double>(plan.rest_seconds));

  // Threads that must wait for a time slice make samples far longer than planned.
  const double patience_seconds = 3 * plan.max_samples * plan.sample_seconds;
  const Stopwatch elapsed;
  std::vector<Sample> samples;
  do {
    if (plan.pause_share > 0 && !samples.empty()) {
      std::this_thread::sleep_for(std::chrono::duration<double>(
          std::min(plan.pause_share * samples.back().seconds, plan.rest_seconds)));
    }
    samples.push_back(take_sample(kernel, trips));
  } while (needs_more_samples(samples, plan, benchmark.row.limit_per_cycle) &&
           (elapsed.seconds() < patience_seconds || std::ssize(samples) < plan.quorum));
  return samples;
}

// A row fails only if it is above the limit twice.
Estimate sample_burst(Kernel& kernel, const Benchmark& benchmark) {
  Estimate best;
  std::optional<Estimate> impossible;
  for (int tries = 0; tries < benchmark.plan.attempts + (impossible ? 1 : 0); ++tries) {
    if (tries > 0) kernel.relocate();
    Estimate estimate =
        estimate_burst(attempt(kernel, benchmark), benchmark.plan, benchmark.row.limit_per_cycle);
    if (estimate.status == Status::ok) return estimate;
    if (estimate.status == Status::failed) {
      if (impossible) return estimate;
      impossible = std::move(estimate);
    } else if (estimate.rate > best.rate) {
      best = std::move(estimate);
    }
  }
  return best;
}

Estimate sample_sustained(Kernel& kernel, const Benchmark& benchmark,
                          const std::function<Telemetry()>& read_sensors,
                          const std::function<void()>& await_start, Sustained& history) {
  const SamplingPlan& plan = benchmark.plan;
  const std::optional<double> limit = benchmark.row.limit_per_cycle;
  const double step_seconds = std::max(trace_step_seconds, history.seconds / max_trace_points);
  const double sample_seconds = std::min(plan.sustained_sample_seconds, history.seconds / 8);
  const std::uint64_t trips = trips_lasting(kernel, std::max(sample_seconds, plan.sample_seconds));
  const double settled_from = history.seconds * (1 - Sustained::settled_share);

  if (await_start) await_start();
  const SensorLog sensors(read_sensors);
  std::vector<Sample> recent;
  SampleLog settled;
  const Stopwatch elapsed;
  for (double now = 0, last_point = 0; now < history.seconds;) {
    recent.push_back(take_sample(kernel, trips));
    now = elapsed.seconds();
    if (now >= settled_from) settled.add(recent.back());
    if (now - last_point < step_seconds && now < history.seconds) continue;
    const Estimate point = estimate_sustained(recent, plan, limit);
    history.trace.push_back({now, point.rate, point.clock_hz, sensors.latest()});
    recent.clear();
    last_point = now;
  }
  kernel.check();  // while the device is hot

  const auto first =
      std::ranges::lower_bound(history.trace, settled_from, {}, &TracePoint::seconds);
  history.sensors = summarize_sensors({first, history.trace.end()});
  Estimate estimate = estimate_sustained(settled.kept(), plan, limit);
  estimate.rate = settled.rate();
  return estimate;
}

std::vector<Part> parts_of(const Benchmark& benchmark, double rate) {
  std::vector<Part> parts;
  for (const Work& work : benchmark.work) {
    const double own = rate * work.operations / rated_operations(benchmark.work);
    if (benchmark.work.size() > 1 && benchmark.suite == Suite::peak) {
      parts.push_back({fmt::format("{}.{}", name(work.op), name(work.type)), own,
                       std::string(rate_unit(work.op, work.type))});
    }
    if (work.op == Op::tex) {
      parts.push_back({"filtering equivalent",
                       own * flops_per_texel_channel * benchmark.texture_channels,
                       std::string(flop_unit)});
    }
  }
  return parts;
}

// Makes and checks the kernel, lets `sample` measure it, and writes the outcome into the row.
Row measure(const Benchmark& benchmark, Regime regime, Operands operands,
            const std::function<Estimate(Kernel&, Row&)>& sample) {
  Row row = benchmark.row;
  row.regime = regime;
  if (std::ranges::all_of(benchmark.work, runs_on_zeros, &Work::op)) row.operands = operands;
  if (!benchmark.runnable()) return row;
  try {
    throw_if_interrupted();
    const std::unique_ptr<Kernel> kernel = benchmark.make(row.operands);
    kernel->describe(row);
    kernel->check();
    const Estimate estimate = sample(*kernel, row);
    Row retried = benchmark.row;
    kernel->describe(retried);
    row.instructions = retried.instructions;  // a retry may have changed the loop
    row.status = estimate.status;
    row.reason = estimate.reason;
    if (row.status == Status::failed) return row;
    row.rate = estimate.rate;
    row.per_cycle = estimate.per_cycle;
    row.clock_hz = estimate.clock_hz;
    row.spread = estimate.spread;
    row.slowest = estimate.slowest;
    row.parts = parts_of(benchmark, estimate.rate);
  } catch (const Unavailable& error) {
    row.reason = error.what();
  } catch (const std::runtime_error& error) {
    row.status = Status::failed;
    row.reason = error.what();
  }
  return row;
}

}  // namespace

// The faster of two runs sets the pace, so one interruption cannot make every sample too short.
std::uint64_t trips_lasting(Kernel& kernel, double seconds) {
  const auto time_of = [&](std::uint64_t trips) { return take_sample(kernel, trips).seconds; };
  for (std::uint64_t trips = 1;; trips *= 4) {
    double taken = time_of(trips);
    if (taken >= seconds / 16) taken = std::min(taken, time_of(trips));
    if (taken >= seconds / 16) return scaled_trips(trips, taken, seconds);
  }
}

Row measure_burst(const Benchmark& benchmark, Operands operands) {
  return measure(benchmark, Regime::burst, operands, [&](Kernel& kernel, Row& row) {
    Estimate estimate = sample_burst(kernel, benchmark);
    if (estimate.status != Status::failed) row.latency_cycles = kernel.latency_cycles();
    return estimate;
  });
}

Row measure_sustained(const Benchmark& benchmark, Operands operands, double seconds,
                      const std::function<Telemetry()>& read_sensors,
                      const std::function<void()>& await_start) {
  return measure(benchmark, Regime::sustained, operands, [&](Kernel& kernel, Row& row) {
    if (benchmark.bursts_only) throw Unavailable(*benchmark.bursts_only);
    Sustained history{.seconds = seconds};
    Estimate estimate = sample_sustained(kernel, benchmark, read_sensors, await_start, history);
    if (estimate.status == Status::failed) return estimate;
    if (history.sensors.power_w.value_or(0) > 0) {
      history.rate_per_watt = estimate.rate / *history.sensors.power_w;
    }
    row.sustained = std::move(history);
    return estimate;
  });
}

}  // namespace peakbench
