#include "counters/papi/papi_source.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "counters/papi/access.h"
#include "counters/papi/event_set.h"
#include "counters/papi/known_loops.h"

namespace peakbench::counters {
namespace papi {
namespace {

constexpr std::uint64_t counted_trips = 1000;

void require_countable(const Work& work, Type type) {
  if (work.op == Op::sqrt) {
    throw Unavailable("its events cannot tell a square root from the multiply that follows it");
  }
  const bool plain =
      work.op == Op::add || work.op == Op::mul || work.op == Op::fma || work.op == Op::div;
  if (!plain || work.type != type || (type != Type::fp64 && type != Type::fp32)) {
    throw Unavailable("it counts only FP64 and FP32 vector arithmetic");
  }
}

}  // namespace

const FlopCounter& PapiSource::counter_for(Type type) {
  if (!chosen_.contains(type)) {
    try {
      chosen_.emplace(type, choose_(type));
    } catch (const Unavailable& error) {
      chosen_.emplace(type, error.what());
    }
  }
  const auto& chosen = chosen_.at(type);
  if (const auto* why = std::get_if<std::string>(&chosen)) throw Unavailable(*why);
  return std::get<FlopCounter>(chosen);
}

std::vector<Count> PapiSource::count(const Benchmark& benchmark, Kernel& kernel) {
  const Type type = benchmark.work.front().type;
  for (const Work& work : benchmark.work) require_countable(work, type);
  const FlopCounter& counter = counter_for(type);

  Count count{.what = std::string(peakbench::name(type)), .counter = counter.formula.name};
  double expected = 0;  // what this counter reads if the declaration is right
  for (const Work& work : benchmark.work) {
    if (work.op == Op::div && !counter.calibration.counts_divides) {
      throw Unavailable(fmt::format("{} does not count a divide as 1", counter.formula.name));
    }
    const double operations = work.operations * counted_trips;
    count.declared += operations;
    expected += operations / (work.op == Op::fma ? counter.calibration.fma_weight : 1);
  }
  count.raw = counter.read_trips(loop_of(kernel), counted_trips);
  // The events give one total, so the FMAs' share of a mix has to come from the declaration.
  count.correction = describe_correction(1, count.declared / expected);
  count.corrected = count.raw * count.declared / expected;
  return {count};
}

}  // namespace papi

std::unique_ptr<Source> open_papi() {
  if (const auto why = papi::refusal(papi::probe_access())) throw Unavailable(*why);
  papi::version();
  return std::make_unique<papi::PapiSource>([](Type type) {
    return papi::choose_counter(papi::formulas(type, papi::widest_vector_bits()),
                                papi::known_loops(type));
  });
}

}  // namespace peakbench::counters
