#include "counters/cupti/trip_reader.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "counters/cupti/known_kernels.h"
#include "counters/cupti/metric_rules.h"

namespace peakbench::counters::cupti {

TripReader::TripReader(const Chip& chip, std::vector<std::string> counters)
    : counters_(std::move(counters)), profiler_(MetricSet(chip, counters_), Ranges::replayed, 2) {}

Readings TripReader::read(const Loop& loop, std::uint64_t trips) {
  profiler_.start();
  loop(trips);
  loop(2 * trips);
  const RangeValues launches = profiler_.stop();
  if (launches.size() != 2) {
    throw Unavailable(fmt::format("it saw {} of 2 launches", launches.size()));
  }
  Readings readings;
  for (std::size_t i = 0; i < counters_.size(); ++i) {
    readings[counters_[i]] = launches[1][i] - launches[0][i];
  }
  return readings;
}

Calibration calibrate_opcodes(const Chip& chip) {
  const std::set<std::string> available = chip.counters();
  std::vector<std::string> counters;
  for (const Op op : {Op::add, Op::mul, Op::fma}) {
    counters.push_back(rule_for(op, Type::fp32, available).counters.front());
  }
  TripReader reader(chip, counters);
  const auto count = [&](const Loop& loop) {
    double sum = 0;
    for (const auto& [counter, value] : reader.read(loop, few_trips)) sum += value;
    return sum / few_trips;
  };
  return calibrate(count, known_kernels());
}

}  // namespace peakbench::counters::cupti
