#include "counters/cupti/program_sums.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/demangle.h"
#include "core/errors.h"
#include "core/text.h"

namespace peakbench::counters::cupti {
namespace {

// Past this share of its launches, one run's counts over another's time would be a wrong rate.
constexpr double most_differing_share = 0.02;

std::string launches(double count) {
  return fmt::format("{:.0f} launch{}", count, count == 1 ? "" : "es");
}

double count_of(const LaunchLog& log, Seen seen, std::string_view key) {
  const auto found = log.of(seen).find(key);
  return found == log.of(seen).end() ? 0 : found->second.count;
}

double kernels_in_graphs(const LaunchLog& log) {
  double kernels = 0;
  for (const auto& [size, sum] : log.of(Seen::graph)) kernels += std::stod(size) * sum.count;
  return kernels;
}

template <class Map>
double value_of(const Map& values, const std::string& key) {
  const auto found = values.find(key);
  return found == values.end() ? 0 : found->second;
}

void add_tally(std::vector<Tally>& tallies, const Tally& each, double count) {
  auto same = std::ranges::find_if(tallies, [&](const Tally& tally) {
    return tally.type == each.type && tally.path == each.path;
  });
  if (same == tallies.end()) same = tallies.insert(same, {each.type, each.or_type, each.path});
  same->operations += each.operations * count;
  same->in_fmas = same->in_fmas.value_or(0) + each.in_fmas.value_or(0) * count;
}

void require_launches(const LaunchLog& log) {
  if (log.count(Seen::launch) == 0 && !log.of(Seen::miss).empty()) {
    throw Unavailable(log.of(Seen::miss).begin()->first);
  }
}

}  // namespace

ProgramSums::ProgramSums(LaunchLog trace) : trace_(std::move(trace)) {
  require_launches(trace_);
  note_gaps(trace_);
  if (trace_.count(Seen::launch) > 0) return;
  if (trace_.count(Seen::other_gpus) > 0) {
    throw Unavailable("the program launched its kernels on another GPU. Name that one in --device");
  }
  throw Unavailable(
      "the program launched no CUDA kernel. For its work on the CPU, use --device cpu. If a "
      "wrapper such as sudo or a container clears its environment, run peakbench inside that");
}

void ProgramSums::add(Mode mode, const std::vector<std::string>& counters, const LaunchLog& log) {
  require_launches(log);
  compare_launches(log);
  note_gaps(log);
  graphs_unpatched_ = graphs_unpatched_ || (mode == Mode::marked && patches_code(counters.front()));
  if (mode == Mode::replayed) {
    missed_graph_kernels_ =
        std::max(missed_graph_kernels_, kernels_in_graphs(trace_) - kernels_in_graphs(log));
  }
  for (std::size_t i = 0; i < counters.size(); ++i) {
    double& total = totals_[counters[i]];
    for (const auto& [kernel, sum] : log.of(Seen::launch)) {
      const double value = i < sum.values.size() ? sum.values[i] : 0;  // an empty graph has none
      total += value;
      by_kernel_[kernel][counters[i]] += value;
    }
  }
}

void ProgramSums::note_gaps(const LaunchLog& log) {
  for (const auto& [reason, sum] : log.of(Seen::miss)) {
    missed_[reason] = std::max(missed_[reason], sum.count);
  }
  abrupt_end_ = abrupt_end_ || log.count(Seen::end) < log.count(Seen::start);
}

void ProgramSums::compare_launches(const LaunchLog& log) {
  double more = 0;
  for (const auto& [kernel, sum] : log.of(Seen::launch)) {
    more += std::max(0.0, sum.count - count_of(trace_, Seen::launch, kernel));
  }
  const double traced = trace_.count(Seen::launch);
  const double fewer = traced + more - log.count(Seen::launch) - log.count(Seen::miss);
  const double differing = std::max(more, fewer);
  if (differing <= most_differing_share * traced) {
    differing_launches_ = std::max(differing_launches_, differing);
    return;
  }
  throw Unavailable(fmt::format(
      "the program does not repeat its work: {:.0f} of its {} differed in the next run. Give it a "
      "fixed number of steps, and turn off or cache any autotuning",
      differing, launches(traced)));
}

std::vector<Function> ProgramSums::functions(const std::vector<Term>& terms) const {
  std::vector<Function> all;
  for (const auto& [kernel, counts] : by_kernel_) {
    Function function{.name = kernel.starts_with("_Z") ? demangled(kernel) : kernel,
                      .bytes = value_of(counts, bytes_counter)};
    for (const Term& term : terms) {
      if (!term.each || is_integer(term.each->type)) continue;
      function.flops += term.each->operations * value_of(counts, term.counter);
    }
    const auto& executions = trace_.of(Seen::execution);
    if (const auto ran = executions.find(kernel); ran != executions.end()) {
      function.launches = ran->second.count;
      function.seconds = ran->second.values.at(0);
    }
    all.push_back(std::move(function));
  }
  return all;
}

std::vector<std::string> ProgramSums::uncounted() const {
  std::vector<std::string> gaps;
  for (const auto& [reason, count] : missed_) {
    const std::string what = count > 0 ? launches(count) : "one process's launches";
    gaps.push_back(sentence(fmt::format("{} could not be counted: {}", what, reason)));
  }
  if (const double kernels = kernels_in_graphs(trace_); graphs_unpatched_ && kernels > 0) {
    gaps.push_back(fmt::format(
        "Of the {:.0f} kernels in CUDA graphs, only the tensor work and the bytes are "
        "counted: CUPTI cannot replay these graphs. Run without graphs to count the rest.",
        kernels));
  }
  if (missed_graph_kernels_ > 0) {
    gaps.push_back(fmt::format("CUPTI could not replay {:.0f} of the kernels in CUDA graphs.",
                               missed_graph_kernels_));
  }
  double unannounced = 0;
  for (const auto& [kernel, sum] : trace_.of(Seen::execution)) {
    if (kernel == graph_kernels) continue;
    unannounced += std::max(0.0, sum.count - count_of(trace_, Seen::launch, kernel));
  }
  if (unannounced > 0) {
    gaps.push_back(fmt::format("{} came by no launch call that CUPTI reports, as OptiX's do.",
                               launches(unannounced)));
  }
  if (const double elsewhere = trace_.count(Seen::other_gpus); elsewhere > 0) {
    gaps.push_back(fmt::format("{} went to other GPUs.", launches(elsewhere)));
  }
  return gaps;
}

ProgramCount ProgramSums::result(const std::vector<Term>& terms) const {
  ProgramCount program{.source = "cupti",
                       .functions = functions(terms),
                       .launches = trace_.count(Seen::execution),
                       .bytes = value_of(totals_, bytes_counter),
                       .uncounted = uncounted()};
  for (const Term& term : terms) {
    const double count = value_of(totals_, term.counter);
    if (term.each) add_tally(program.tallies, *term.each, count);
    if (!term.each && count > 0) {
      program.uncounted.push_back(fmt::format("{:.4g} FLOP were in FP4 or FP6.", count));
    }
  }

  // With kernels missing from either side, a rate over kernel time would be wrong.
  double untimed = 0;
  double busy_seconds = 0;
  for (const auto& [kernel, sum] : trace_.of(Seen::launch)) {
    if (kernel == graph_kernels) continue;
    untimed += std::max(0.0, sum.count - count_of(trace_, Seen::execution, kernel));
  }
  for (const auto& [kernel, sum] : trace_.of(Seen::execution)) busy_seconds += sum.values.at(1);
  if (untimed == 0 && busy_seconds > 0) {
    program.kernel_seconds = busy_seconds;
  } else if (untimed > 0) {
    program.notes.push_back(fmt::format(
        "CUPTI gave no time for {}, so there is no rate over kernel time.", launches(untimed)));
  }

  if (program.kernel_seconds && trace_.count(Seen::start) > 1) {
    program.notes.emplace_back(
        "Kernel time is summed over processes. If their kernels overlapped, the rate over it is "
        "too low.");
  }

  if (differing_launches_ > 0) {
    program.notes.push_back(
        fmt::format("Up to {} differed from run to run.", launches(differing_launches_)));
  }
  if (abrupt_end_) {
    program.notes.emplace_back(
        "A process ended without its exit handlers. Any launches that it had not waited for are "
        "missing.");
  }
  return program;
}

}  // namespace peakbench::counters::cupti
