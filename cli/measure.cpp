// `peakbench` with no command: measure, and show the ceilings.
#include <memory>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/point_options.h"
#include "cli/recording.h"
#include "cli/shared_options.h"
#include "results/check/check.h"

namespace peakbench::cli {
namespace {

class Measure : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "Measure how fast this machine's CPU and GPUs really do arithmetic.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {{"peakbench", "Every device's ceilings, in seconds."},
            {"peakbench --device gpu0 --all --json run.json", "Every row of one GPU, saved."},
            {"peakbench --filter 'fma.fp64.*' --cpus 0-3", "FP64 FMA at each width, on four CPUs."},
            {"peakbench --suite peak,memory,sweep --svg roofline.svg --html report.html",
             "Each device's roofline, and a page to pass on."},
            {"peakbench --device gpu --filter 'mma.bf16.*' --sustain 60s",
             "What the tensor cores hold for a minute, with clock and power."},
            {"peakbench --device gpu --together --json '%h.json'",
             "The node's total under shared power and cooling. %h is the host, %r the rank."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined(
        {devices_.options(),
         rows_.options(),
         conditions_.options(),
         {{"--together", "", "Also load all GPUs at once, for the node's total", &together_},
          verify_option(verify_)},
         points_.options(),
         outputs_.options()});
  }

  ExitCode run(const std::vector<std::string>& words) override {
    const suites::Selection selection = rows_.parse();
    const suites::Conditions conditions = conditions_.parse();
    const std::vector<results::PointRequest> points = points_.parse();
    outputs_.open();
    Recording recording(words, devices_.parse());
    recording.run.view = selection.view();

    std::vector<suites::DeviceJobs> work;
    const std::vector<suites::DevicePlan> plans = suites::select(recording.machine, selection);
    work.reserve(plans.size());
    for (const suites::DevicePlan& plan : plans) {
      work.push_back(suites::schedule(plan, selection, conditions));
    }
    std::vector<suites::SharedLoad> loads;
    if (together_) loads = suites::share_loads(plans, selection, conditions, work);
    Run plan = planned_run(work);
    results::add_points(plan, points);
    outputs_.expect(plan);
    recording.measure(work);
    recording.measure_together(loads);
    if (verify_) recording.verify_measured();
    adopt_points(recording.run, plan);
    results::attach_claims(recording.run);
    const ExitCode code = outputs_.deliver(recording.run);
    if (code == ExitCode::could_not_tell) {
      complain("none of the rows asked for can run here. `peakbench list` shows those that can.");
    }
    return code;
  }

 private:
  DeviceOptions devices_;
  RowOptions rows_;
  ConditionOptions conditions_;
  PointOptions points_;
  Outputs outputs_;
  bool together_ = false;
  bool verify_ = false;
};

}  // namespace

std::unique_ptr<Command> measure_command() { return std::make_unique<Measure>(); }

}  // namespace peakbench::cli
