// `peakbench compare FILE...`: two runs side by side, or the outliers of a fleet.

#include <algorithm>
#include <array>
#include <memory>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/destinations.h"
#include "core/errors.h"
#include "core/units.h"
#include "results/compare/comparison_document.h"
#include "results/compare/comparison_files.h"
#include "results/compare/load.h"

namespace peakbench::cli {
namespace {

ExitCode exit_code(results::Conclusion conclusion) {
  constexpr std::array codes{ExitCode::done, ExitCode::failed, ExitCode::bad_input,
                             ExitCode::could_not_tell};
  return codes.at(static_cast<std::size_t>(conclusion));
}

class Compare : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "Show two saved runs side by side, or find the outliers of a fleet.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {{"peakbench compare before.json after.json",
             "Each row's change, split into clock and per-cycle rate."},
            {"peakbench compare node.json", "The GPUs of one machine against each other."},
            {"peakbench compare runs/ --csv fleet.csv",
             "Every run in a folder; exits 1 if a device stands apart."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return joined(
        {{{"FILE", "", "Saved runs, or folders of them; - is standard input", &inputs_},
          {"--all", "", "Show a fleet's every row and finding", &all_},
          {"--tolerance", "PERCENT",
           "How far a device may trail its kind, such as 5%; default: by row", &tolerance_}},
         destinations_.options()});
  }

  ExitCode run(const std::vector<std::string>& /*words*/) override {
    if (inputs_.empty()) {
      throw BadInput("compare needs saved runs, which `peakbench --json FILE` writes.");
    }
    if (std::ranges::count(inputs_, "-") > 1) throw BadInput("- can be read only once.");
    const std::optional<double> tolerance =
        tolerance_ ? std::optional(parse_tolerance(*tolerance_)) : std::nullopt;
    const results::RunFiles files = results::find_runs(inputs_);
    destinations_.open(files.paths);
    const results::Population population = results::load_population(files);
    for (const std::string& problem : population.damaged) complain(problem);
    if (population.runs() == 0) return ExitCode::bad_input;

    const results::Comparison comparison = results::compare(population, tolerance);
    const results::Document page = describe(comparison, all_ ? View::rows : View::ceilings);
    const auto render = [&](std::string_view option) {
      if (option == "--json") return to_json(comparison);
      return option == "--csv" ? to_csv(comparison) : to_markdown(page);
    };
    return destinations_.write(render, page) ? exit_code(comparison.conclusion)
                                             : ExitCode::bad_input;
  }

 private:
  std::vector<std::string> inputs_;
  bool all_ = false;
  std::optional<std::string> tolerance_;
  Destinations destinations_{{{"--json", "Write the comparison as JSON; - is standard output"},
                              {"--csv", "Write it as CSV"},
                              {"--markdown", "Write the tables as Markdown"}}};
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<Compare>(); }

}  // namespace peakbench::cli
