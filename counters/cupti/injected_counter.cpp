#include "counters/cupti/injected_counter.h"

#include <fmt/format.h>

#include <algorithm>

#include "counters/cupti/injection_settings.h"
#include "counters/cupti/program_sums.h"

namespace peakbench::counters::cupti {
namespace {

// The profiler needs 170 KB for each.
constexpr std::size_t most_graph_kernels = 8192;

using Counters = std::vector<std::string>;

// As many as one pass can read, from the first on. Empty if each of them needs several passes.
Counters one_pass_of(const Counters& wanted, const InjectedCounter::Setup& setup) {
  Counters pass;
  for (const std::string& counter : wanted) {
    if (!pass.empty() && patches_code(counter) != patches_code(pass.front())) continue;
    pass.push_back(counter);
    if (!setup.fit_one_pass(pass)) pass.pop_back();
  }
  return pass;
}

std::size_t graph_room(const LaunchLog& trace) {
  std::size_t largest = 0;
  for (const auto& [kernels, sum] : trace.of(Seen::graph)) {
    largest = std::max<std::size_t>(largest, std::stoull(kernels));
  }
  return std::min(largest, most_graph_kernels);
}

}  // namespace

ProgramCount InjectedCounter::count(const RunProgram& run, const std::filesystem::path& scratch) {
  int runs = 0;
  const auto run_with = [&](InjectionSettings settings) {
    settings.gpu_uuid = setup_.gpu_uuid;
    settings.folder = scratch / fmt::to_string(runs++);
    std::filesystem::create_directory(settings.folder);
    Attachment attachment{.environment = settings.to_environment()};
    attachment.environment["CUDA_INJECTION64_PATH"] = setup_.library;
    run(attachment);
    return LaunchLog::read(settings.folder);
  };

  const LaunchLog trace = run_with({.mode = Mode::trace});
  ProgramSums sums(trace);
  const bool eager = trace.count(Seen::end) < trace.count(Seen::start);

  const auto read = [&](Mode mode, const Counters& counters) {
    const std::size_t room = mode == Mode::replayed ? graph_room(trace) : 0;
    sums.add(mode, counters,
             run_with({.mode = mode, .graph_room = room, .eager = eager, .counters = counters}));
  };

  // CUPTI patches a graph's kernels only when it replays them, and that makes some of them fault,
  // such as cuBLAS's on Hopper.
  const bool clusters = trace.count(Seen::cluster) > 0;
  const std::vector<Term> terms = clusters ? with_unpatched_witnesses(setup_.terms) : setup_.terms;
  const auto read_through_graphs = [&](const Counters& counters) {
    if (trace.count(Seen::graph) == 0 || clusters) return false;
    try {
      read(Mode::replayed, counters);
    } catch (const std::runtime_error&) {
      return false;
    }
    return true;
  };

  for (Counters wanted; !(wanted = wanted_counters(terms, sums.totals())).empty();) {
    const Counters pass = one_pass_of(wanted, setup_);
    if (pass.empty()) {
      read(Mode::replayed, wanted);
    } else if (!patches_code(pass.front()) || !read_through_graphs(pass)) {
      read(Mode::marked, pass);
    }
  }
  return sums.result(terms);
}

}  // namespace peakbench::counters::cupti
