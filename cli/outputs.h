// Where a run goes: the table on standard output, and a file for each format asked for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "core/os/file.h"
#include "core/record.h"

namespace peakbench::cli {

struct Format {
  const char* option;
  const char* help;
  std::string (*render)(const Run&);
};

class Outputs {
 public:
  Outputs();

  [[nodiscard]] std::vector<Option> options();

  // Call it before measuring. Throws BadInput for a path that cannot be written, that is given
  // twice, or that is one of the command's `inputs`.
  void open(const std::vector<std::string>& inputs = {});

  // An output that fails does not stop the others. Returns the run's outcome, or bad_input then.
  [[nodiscard]] ExitCode deliver(const Run& run) const;

 private:
  struct Output {
    Format format;
    std::optional<std::string> path;
    std::optional<OutputFile> file;
  };

  std::vector<Output> outputs_;
};

}  // namespace peakbench::cli
