// Where a run goes: the table on standard output, and a file for each format asked for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/destinations.h"
#include "core/record.h"

namespace peakbench::cli {

class Outputs {
 public:
  Outputs();

  [[nodiscard]] std::vector<Option> options();

  // Call it before measuring. Throws BadInput for a path that cannot be written, that is given
  // twice, or that is one of the command's `inputs`.
  void open(const std::vector<std::string>& inputs = {});

  // Throws BadInput if a format that is asked for cannot show such a run.
  void expect(const Run& run) const;

  [[nodiscard]] bool asked_for(std::string_view option) const {
    return destinations_.asked_for(option);
  }

  // Whether a format takes standard output, and whether one has pictures.
  [[nodiscard]] bool replace_table() const { return destinations_.replaces_table(); }
  [[nodiscard]] bool draw() const { return asked_for("--svg") || asked_for("--html"); }

  // An output that fails does not stop the others. Returns the run's outcome, or bad_input then.
  [[nodiscard]] ExitCode deliver(const Run& run) const;

 private:
  Destinations destinations_;
};

}  // namespace peakbench::cli
