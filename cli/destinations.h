// The files that a command's options name, and the table on standard output.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "core/os/file.h"
#include "results/document.h"

namespace peakbench::cli {

struct Destination {
  std::string option;
  std::string help;
  std::optional<std::string> path;
  std::optional<OutputFile> file;
};

class Destinations {
 public:
  explicit Destinations(std::vector<Destination> destinations) : all_(std::move(destinations)) {}

  [[nodiscard]] std::vector<Option> options();

  // Call it before the work. Throws BadInput for a path that cannot be written, that is given
  // twice, or that is one of the command's `inputs`.
  void open(const std::vector<std::string>& inputs);

  [[nodiscard]] bool asked_for(std::string_view option) const;

  // Whether a format goes to standard output, in the table's place.
  [[nodiscard]] bool replaces_table() const;

  // Renders each format asked for, by its option. One that fails is reported and does not stop the
  // others. Returns whether all were written.
  [[nodiscard]] bool write(const std::function<std::string(std::string_view)>& render,
                           const results::Document& table) const;

 private:
  std::vector<Destination> all_;
};

}  // namespace peakbench::cli
