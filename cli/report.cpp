// `peakbench report FILE`: a saved run again, in any format.
#include <memory>

#include "cli/command.h"
#include "cli/outputs.h"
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
            {"peakbench report run.json --all --markdown -", "Every saved row, as Markdown."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined({{{"FILE", "", "A run saved with --json; - is standard input", &file_},
                    {"--all", "", "Show every saved row, not only the ceilings", &all_}},
                   outputs_.options()});
  }

  ExitCode run(const std::vector<std::string>& /*words*/) override {
    if (!file_) throw BadInput("report needs a FILE, which `peakbench --json FILE` saves.");
    outputs_.open({*file_});
    Run saved = read_run(*file_);
    if (all_) saved.view = View::rows;
    return outputs_.deliver(saved);
  }

 private:
  std::optional<std::string> file_;
  bool all_ = false;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<Report>(); }

}  // namespace peakbench::cli
