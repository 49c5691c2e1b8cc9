// `peakbench gbench`: the same kernels through Google Benchmark.
#include "suites/gbench.h"

#include <algorithm>
#include <memory>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/job.h"
#include "cli/shared_options.h"
#include "core/errors.h"

namespace peakbench::cli {
namespace {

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
    const std::string out = "--benchmark_out=";
    for (std::string& flag : flags_) {
      if (flag.starts_with(out) && flag != out)
        flag.replace(out.size(), flag.size(), own_output_path(flag.substr(out.size())));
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
