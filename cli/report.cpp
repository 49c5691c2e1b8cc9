// `peakbench report FILE`: a saved run again, in any format.
#include <memory>

#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/point_options.h"
#include "cli/shared_options.h"
#include "core/errors.h"
#include "core/record_json.h"

namespace peakbench::cli {
namespace {

class Report : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "Show a saved run again, in any format.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {{"peakbench report run.json", "Exactly what the run printed."},
            {"peakbench report run.json --all --markdown -", "Every saved row, as Markdown."},
            {"peakbench report run.json --svg roofline.svg \\\n"
             "    --point stencil,flops=8e9,bytes=16e9,seconds=0.1,type=fp64,device=gpu0",
             "Your kernel on the roofline, and the roof that bounds it."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined({{{"FILE", "", "A run saved with --json; - is standard input", &file_},
                    {"--all", "", "Show every saved row, not only the ceilings", &all_},
                    devices_.options().front()},
                   points_.options(),
                   outputs_.options()});
  }

  ExitCode run(const std::vector<std::string>& /*words*/) override {
    if (!file_) throw BadInput("report needs a FILE, which `peakbench --json FILE` saves.");
    const std::vector<results::PointRequest> points = points_.parse();
    outputs_.open({*file_});
    Run saved = read_run(*file_);
    const std::size_t saved_devices = saved.devices.size();
    suites::keep_devices(saved, devices_.parse());
    if (saved.check && saved.devices.size() < saved_devices) {
      saved.check->notes.emplace_back(
          "This verdict is the whole run's. `check --from` with --device judges a part of it.");
    }
    if (all_ && saved.view == View::ceilings) saved.view = View::rows;
    results::add_points(saved, points);
    outputs_.expect(saved);
    return outputs_.deliver(saved);
  }

 private:
  std::optional<std::string> file_;
  bool all_ = false;
  DeviceOptions devices_;
  PointOptions points_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<Report>(); }

}  // namespace peakbench::cli
