#include "cpu/memory/rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "cpu/isa.h"
#include "cpu/memory/survey.h"

namespace peakbench::cpu {
namespace {

constexpr int most_fmas_per_element = 1024;

constexpr SamplingPlan private_cache_plan{.sample_seconds = 250e-6,
                                          .quorum = 7,
                                          .max_samples = 40,
                                          .tolerance = 0.01,
                                          .attempts = 3,
                                          .warm_up_seconds = 1e-3,
                                          .sustained_sample_seconds = 2e-3};
// Refresh, and whatever else uses the memory system, move these rates by a few percent.
constexpr SamplingPlan shared_level_plan{.sample_seconds = 2e-3,
                                         .quorum = 7,
                                         .max_samples = 40,
                                         .tolerance = 0.03,
                                         .attempts = 2,
                                         .warm_up_seconds = 2e-3,
                                         .sustained_sample_seconds = 10e-3};

// The core's own clock paces these, and no other.
bool is_private(Level level) { return level < Level::l3; }

struct Stream {
  Level level{};
  Traffic traffic;  // the sweep finds its own
  int fmas_per_element = 0;
};

// Among many cores some probe for a busy sibling always misfires. And a few shared cores hardly
// slow a team that waits for a shared level.
double tolerated_sharing(const Stream& stream) {
  return is_private(stream.level) || stream.fmas_per_element > 0 ? 1.0 / 32 : 0.5;
}

class StreamKernel : public Kernel {
 public:
  StreamKernel(Survey& survey, const Scope& scope, Stream stream)
      : processor_(survey.machine().processor),
        level_(stream.level),
        team_(survey.machine(), scope, tolerated_sharing(stream), survey.pool()) {
    Tuner tuner(team_, processor_);
    const WorkingSet set = survey.working_set(tuner, scope, level_);
    note_ = set.note;
    const bool sweep = stream.fmas_per_element > 0;
    if (sweep) {
      const StreamPlan& plain = survey.fastest_plan(tuner, scope);
      stream.traffic = plain.traffic;
      tuner.settle(plain, level_);
      const double rate = tuner.current_rate();
      memory_ = {rate, survey.share_of_best(scope, rate)};
    }
    const StreamPlan plan{
        stream_path(processor_), stream.traffic, {}, set.bytes, stream.fmas_per_element};
    tune(plan);
    // The sweep is held against the roof that these rows set.
    if (!sweep && level_ == Level::dram && stream.traffic.sources() > 0) {
      survey.share_of_best(scope, tuner.current_rate());
    }
  }

  void check() override { team_.check(); }
  void execute(std::uint64_t trips) override { team_.execute(trips); }

  Sample run(std::uint64_t trips) override {
    if (is_private(level_)) return team_.time(trips);
    Sample sample = judged_on_rate(team_.time(trips));
    if (memory_ && memory_->holds_back(sample.rate() / team_.plan().intensity())) {
      sample.doubt = "memory is slower than it was earlier in the run; other work is using it";
    }
    return sample;
  }

  // Another core may have other shared caches, or none of these pages on its node. What disturbed
  // the samples may have misled the tuning too.
  void relocate() override {
    if (!is_private(level_)) return;
    team_.relocate();
    tune(team_.plan());
    check();
  }

  void describe(Row& row) const override {
    const StreamPlan& plan = team_.plan();
    row.operands = Operands::random;
    row.working_set_bytes = static_cast<double>(plan.working_set_bytes()) * row.units;
    row.note = note_;
    row.instructions = fmt::format("{}", fmt::join(stream_mnemonics(plan, processor_), ", "));
    if (plan.tactic.streams > 1) {
      *row.instructions += fmt::format("; {} streams an array", plan.tactic.streams);
    }
    if (plan.fmas_per_element > 0) {
      *row.instructions += fmt::format("; the traffic of {}", plan.traffic.pattern());
    }
  }

 private:
  void tune(const StreamPlan& plan) {
    Tuner tuner(team_, processor_);
    tuner.settle(tuner.tuned(plan, level_), level_);
  }

  const Processor& processor_;
  Level level_;
  StreamTeam team_;
  std::optional<std::string> note_;
  std::optional<MemoryState> memory_;  // for the sweep
};

// Reads of each level, and what may raise a roof above them: L1 has store ports beside its load
// ports, and memory may have a link in each direction.
bool is_ceiling(const Scope& scope, const Stream& stream) {
  const Access access = stream.traffic.access;
  const bool whole = scope.name == "all";
  if (stream.fmas_per_element > 0) return true;
  if (access == Access::read) return whole || scope.cores == 1 || stream.level == Level::dram;
  if (stream.level == Level::l1) return whole && access == Access::triad;
  return whole && stream.level == Level::dram && access != Access::write;
}

Benchmark benchmark_of(const std::shared_ptr<Survey>& survey, const Scope& scope,
                       const Stream& stream) {
  const StreamPath path = stream_path(survey->machine().processor);
  const StreamPlan plan{path, stream.traffic, {}, 0, stream.fmas_per_element};
  Benchmark benchmark{
      .row = {.id = fmt::format("{}.{}", stream.traffic.pattern(), name(stream.level)),
              .scope = scope.name,
              .units = scope.cores},
      .suite = Suite::memory,
      .ceiling = is_ceiling(scope, stream),
      .work = plan.work(),
      .plan = is_private(stream.level) ? private_cache_plan : shared_level_plan,
      .make = [survey, &scope, stream](Operands /*operands*/) {
        return std::make_unique<StreamKernel>(*survey, scope, stream);
      }};
  benchmark.row.unit = rate_unit(benchmark.work);
  if (stream.fmas_per_element > 0) {
    benchmark.suite = Suite::sweep;
    benchmark.row.id = fmt::format("sweep.fp64.{}.{}", path.name, stream.fmas_per_element);
    benchmark.row.intensity = plan.intensity();
  }
  return benchmark;
}

}  // namespace

std::vector<Benchmark> memory_benchmarks(const Machine& machine,
                                         std::optional<std::size_t> budget_bytes) {
  // The whole team goes first: its threads touch their own pages, all at once, and smaller teams
  // then borrow those on their node.
  std::vector<const Scope*> scopes;
  for (const Scope& scope : machine.scopes) {
    if (scope.name == "smt") continue;
    scopes.insert(scope.name == "all" ? scopes.begin() : scopes.end(), &scope);
  }

  const auto survey = std::make_shared<Survey>(machine, budget_bytes);
  std::vector<Benchmark> benchmarks;
  for (const Scope* scope : scopes) {
    for (const Level level : {Level::l1, Level::l2, Level::l3, Level::dram}) {
      for (const Traffic traffic : all_traffic) {
        if (traffic.non_temporal && level != Level::dram) continue;
        benchmarks.push_back(benchmark_of(survey, *scope, {level, traffic}));
      }
    }
    for (int fmas = 1; scope->name == "all" && fmas <= most_fmas_per_element; fmas *= 2) {
      benchmarks.push_back(benchmark_of(survey, *scope, {Level::dram, {}, fmas}));
    }
  }
  return benchmarks;
}

}  // namespace peakbench::cpu
