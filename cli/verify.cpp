// `peakbench verify`: each kernel's declared operations against counters.
#include <memory>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/recording.h"
#include "cli/shared_options.h"

namespace peakbench::cli {
namespace {

class Verify : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "Hold each kernel's declared operations against counters.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {{"peakbench verify", "Every arithmetic and texture row of every device."},
            {"peakbench verify --device gpu0 --filter 'mma*' --json counts.json",
             "One GPU's tensor rows, saved."},
            {"peakbench verify --device cpu --source papi", "By hardware counters or not at all."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined({devices_.options(), rows_.options(), source_.options(), outputs_.options()});
  }

  ExitCode run(const std::vector<std::string>& words) override {
    suites::Selection selection = rows_.parse();
    selection.all = true;
    if (rows_.suites.empty()) selection.suites = {Suite::peak};
    const suites::CpuSource source = source_.parse();
    outputs_.open();
    outputs_.expect({});  // with no rates there is no roofline, so --svg is refused
    Recording recording(words, devices_.parse());
    recording.run.view = View::counts;
    recording.verify(suites::select(recording.machine, selection), source);
    const ExitCode code = outputs_.deliver(recording.run);
    if (code == ExitCode::could_not_tell) complain("no row could be counted; the report says why.");
    return code;
  }

 private:
  DeviceOptions devices_;
  RowOptions rows_;
  SourceOptions source_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace peakbench::cli
