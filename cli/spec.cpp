// `peakbench spec NAME`: a part's claims and the arithmetic behind each.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "cli/command.h"
#include "cli/console.h"
#include "core/errors.h"
#include "results/spec_document.h"
#include "specs/claims_match.h"

namespace peakbench::cli {
namespace {

class Spec : public Command {
 public:
  [[nodiscard]] std::string summary() const override {
    return "Show a part's claims and the arithmetic behind each. Needs no such hardware.";
  }

  [[nodiscard]] std::vector<Example> examples() const override {
    return {{"peakbench spec", "The parts that have claims."},
            {"peakbench spec h100-sxm", "Which figures are sparse, and which clock each assumes."},
            {"peakbench spec Tesla C1060", "Why 933 GFLOP/s is 622 for a matrix product."}};
  }

  [[nodiscard]] std::vector<Option> options() override {
    return {{"NAME", "", "A name from the list, a device's whole name, or a PCI id", &name_}};
  }

  ExitCode run(const std::vector<std::string>& /*words*/) override {
    const std::string name = fmt::format("{}", fmt::join(name_, " "));
    if (name.ends_with(".csv")) {
      throw BadInput("spec takes a part's name. `peakbench check --sheet FILE` checks a sheet.");
    }
    print(name_.empty() ? results::describe_products()
                        : results::describe(specs::product_named(name)));
    return ExitCode::done;
  }

 private:
  std::vector<std::string> name_;
};

}  // namespace

std::unique_ptr<Command> spec_command() { return std::make_unique<Spec>(); }

}  // namespace peakbench::cli
