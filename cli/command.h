// A command as data: its words, its options and what it does.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "results/outcome.h"

namespace peakbench::cli {

// A flag sets a bool. Any other option may be given once into an optional, or often into a list.
// A name without dashes takes the plain arguments, and all that follow "--", exactly as typed.
struct Option {
  std::string name;
  std::string value_name;  // such as FILE
  std::string help;
  std::variant<bool*, std::optional<std::string>*, std::vector<std::string>*> target;
};

struct Example {
  std::string command;
  std::string meaning;
};

// A command keeps its options' values in its own members.
class Command {
 public:
  virtual ~Command() = default;

  [[nodiscard]] virtual std::string summary() const = 0;
  [[nodiscard]] virtual std::vector<Example> examples() const = 0;
  [[nodiscard]] virtual std::vector<Option> options() = 0;

  // Where to put options that are not ours, for a command that hands them on. Null refuses them.
  [[nodiscard]] virtual std::vector<std::string>* foreign_options() { return nullptr; }

  // `words` is the whole command line, for the record.
  virtual ExitCode run(const std::vector<std::string>& words) = 0;
};

using Factory = std::unique_ptr<Command>();

// Each is defined in the file of its name, and listed in main.cpp.
Factory measure_command, list_command, check_command, spec_command, report_command, compare_command,
    verify_command, gbench_command, flops_command, count_command;

// Joins groups of options, in order.
std::vector<Option> joined(const std::vector<std::vector<Option>>& groups);

// The way out for a word that the command does not take, if one is known.
using Advisor = std::function<std::string(const std::string& word)>;

// Fills the command's options from the arguments after its name. Returns its help instead, if that
// is asked for. Throws BadInput.
std::optional<std::string> parse_options(const std::string& title, Command& command,
                                         std::vector<std::string> arguments, const Advisor& advise);

}  // namespace peakbench::cli
