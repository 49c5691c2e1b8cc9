// `peakbench gbench`: the same kernels through Google Benchmark.
#include "suites/gbench.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/job.h"
#include "cli/shared_options.h"
#include "core/errors.h"
#include "core/os/descriptor.h"
#include "core/os/file.h"

namespace peakbench::cli {
namespace {

// Google Benchmark empties its file at the start and ignores a full disk. So it writes to memory,
// and the file is replaced at the end like any other output.
class SavedOutput {
 public:
  explicit SavedOutput(const std::string& path)
      : file_(path), draft_(checked(memfd_create("benchmark_out", MFD_CLOEXEC), "memfd_create")) {
    if (file_.is_standard_output()) {
      throw BadInput("for JSON on standard output, use --benchmark_format=json.");
    }
  }

  [[nodiscard]] std::string draft_path() const {
    return fmt::format("/proc/self/fd/{}", draft_.get());
  }

  void keep() const {
    const std::string text = read_file(draft_path(), max_draft_mib);
    // `ulimit -f` holds for a file in memory too, and one that cannot grow has been cut short.
    if (ftruncate(draft_.get(), std::ssize(text) + 1) != 0) {
      throw BadInput(fmt::format("cannot write {}: it passes `ulimit -f`.", file_.path()));
    }
    file_.write(text);
  }

 private:
  static constexpr std::size_t max_draft_mib = 4096;

  OutputFile file_;
  Descriptor draft_;
};

class Gbench : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "Run the same kernels through Google Benchmark, with its flags and its JSON.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {
        {"peakbench gbench --benchmark_filter=fp64 --benchmark_repetitions=5",
         "Any --benchmark_ flag passes through. Its filter picks from every row."},
        {"peakbench gbench --device cpu --benchmark_out=cpu.json",
         "The CPU's ceilings, saved for Google Benchmark's compare.py."},
        {"peakbench gbench --benchmark_format=json", "On standard output: console, json or csv."},
        {"peakbench gbench --all --benchmark_list_tests", "The names of the benchmarks."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined({devices_.options(), rows_.options()});
  }

  [[nodiscard]] std::vector<std::string>* foreign_options() override { return &flags_; }

  ExitCode run(const std::vector<std::string>& /*words*/) override {
    suites::Selection selection = rows_.parse();
    const auto filters = [](const auto& flag) { return flag.starts_with("--benchmark_filter="); };
    if (std::ranges::any_of(flags_, filters)) selection.all = true;
    std::optional<SavedOutput> saved;
    const std::string out = "--benchmark_out=";
    for (std::string& flag : flags_) {
      if (!flag.starts_with(out) || flag == out) continue;
      saved.emplace(own_output_path(flag.substr(out.size())));
      flag.replace(out.size(), flag.size(), saved->draft_path());
    }
    suites::configure_gbench(flags_);
    const suites::Machine machine = take_devices(devices_.parse());
    for (const std::string& warning : machine.warnings) complain(warning);

    const std::vector<suites::DevicePlan> plans = suites::select(machine, selection);
    const auto can_run = [](const suites::DevicePlan& plan) {
      return std::ranges::any_of(plan.benchmarks, &Benchmark::runnable);
    };
    if (std::ranges::none_of(plans, can_run)) {
      throw Unavailable("none of the rows asked for can run here. `peakbench list` says why.");
    }
    const suites::GbenchResult result = suites::run_gbench(plans);
    if (result.matched == 0) {
      throw BadInput("no benchmark matches the filter. --benchmark_list_tests shows the names.");
    }
    if (saved) saved->keep();
    // The library ignores a write that fails. One of ours finds the cause.
    if (!std::cout.flush()) write_standard_output("\n");
    return result.failed > 0 ? ExitCode::failed : ExitCode::done;
  }

 private:
  DeviceOptions devices_;
  RowOptions rows_;
  std::vector<std::string> flags_;
};

}  // namespace

std::unique_ptr<Command> gbench_command() { return std::make_unique<Gbench>(); }

}  // namespace peakbench::cli
