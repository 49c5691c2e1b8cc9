#include "counters/papi/papi_counter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/add_once.h"
#include "core/errors.h"
#include "counters/papi/access.h"
#include "counters/papi/known_loops.h"

namespace peakbench::counters {
namespace papi {
namespace {

Candidates candidates_for(Type type) {
  return {formulas(type, widest_vector_bits()), fma_formulas(type), known_loops(type)};
}

std::unique_ptr<ProgramCounter> calibrated_counter() {
  Cpus blind = blind_cpus();
  const KeptOff while_calibrating(blind);
  std::vector<Meter> meters = choose_meters(candidates_for(Type::fp64), candidates_for(Type::fp32));
  std::vector<Event> events;
  for (const Meter& meter : meters) events.append_range(meter.events());
  std::vector<Pass> passes = plan_passes(events, fit_the_counters);
  if (passes.empty()) throw Unavailable("another profiler has taken the counters. Stop it");
  return std::make_unique<PapiCounter>(std::move(meters), std::move(passes), std::move(blind));
}

}  // namespace

std::optional<std::string> PapiCounter::notice() const {
  if (passes_.size() == 1) return std::nullopt;
  return fmt::format("The events do not fit the counters together, so counting takes {} runs.",
                     passes_.size());
}

ProgramCount PapiCounter::count(const RunProgram& run, const std::filesystem::path& /*scratch*/) {
  Readings readings;
  double unseen_seconds = 0;
  for (const Pass& pass : passes_) {
    std::optional<EventSet> set;
    std::optional<TimeOn> unseen;
    run({.before_start = [&](pid_t process) {
      keep_off(process, blind_);
      unseen.emplace(process, blind_);
      load(set.emplace(process), pass);
      set->start();
    }});
    const std::vector<long long> counts = set.value().stop();
    for (std::size_t i = 0; i < pass.size(); ++i) {
      readings[pass[i].name] = static_cast<double>(counts[i]);
    }
    unseen_seconds = std::max(unseen_seconds, unseen->seconds());
  }

  ProgramCount program{.source = "papi", .notes = notes()};
  std::vector<std::string> names;
  for (const Meter& meter : meters_) {
    program.tallies.append_range(meter.tallies(readings));
    const std::string& name = meter.flops.formula.name;
    add_once(names, name);
  }
  program.counter = fmt::format("{}", fmt::join(names, ", "));
  if (unseen_seconds > 0) {
    program.uncounted.push_back(fmt::format(
        "The program moved itself to E-cores for {:.3g} s, where the events count nothing. Bind it "
        "to P-cores, or count with --source callgrind.",
        unseen_seconds));
  }
  return program;
}

std::vector<std::string> PapiCounter::notes() const {
  std::vector<std::string> notes{
      "The counters see FP64 and FP32 in SSE and AVX registers: not x87, 16-bit types or AMX. "
      "Intel's also count minima and maxima, and masked-off lanes may be counted."};
  if (!std::ranges::all_of(
          meters_, [](const Meter& meter) { return meter.flops.calibration.counts_divides; })) {
    notes.emplace_back("This CPU's counters do not count a division as one FLOP.");
  }
  if (passes_.size() > 1) {
    notes.push_back(
        fmt::format("The counts come from {} runs, taken to do the same work.", passes_.size()));
  }
  if (!blind_.empty()) {
    notes.emplace_back(
        "The counted run was kept to the P-cores, as the events count on no others.");
  }
  return notes;
}

}  // namespace papi

std::unique_ptr<ProgramCounter> open_papi_counter() {
  if (const auto why = papi::refusal(papi::probe_access())) throw Unavailable(*why);
  papi::version();
  return papi::calibrated_counter();
}

}  // namespace peakbench::counters
