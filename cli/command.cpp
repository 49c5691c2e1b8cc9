// The one file that includes CLI11, which is slow to compile.
#include "cli/command.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "core/errors.h"
#include "core/text.h"

namespace peakbench::cli {
namespace {

using List = std::vector<std::string>;

bool is_plain(const Option& option) { return !option.name.starts_with('-'); }

void declare(CLI::App& app, const Option& option) {
  if (std::holds_alternative<bool*>(option.target)) {
    app.add_flag(option.name, *std::get<bool*>(option.target), option.help);
    return;
  }
  CLI::Option* declared = app.add_option(option.name)->description(option.help);
  declared->type_name(option.value_name)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (is_plain(option) && std::holds_alternative<List*>(option.target)) {
    declared->expected(0, -1)->allow_extra_args();
  }
}

void store(const Option& option, const List& values) {
  if (auto* const* list = std::get_if<List*>(&option.target)) {
    **list = values;
  } else if (values.size() > 1) {
    throw CLI::ArgumentMismatch(
        fmt::format("{} is given {} times, and takes one value", option.name, values.size()));
  } else if (!values.empty()) {
    *std::get<std::optional<std::string>*>(option.target) = values.front();
  }
}

// CLI11 takes the next argument as a value even when it is plainly another option.
void refuse_swallowed_option(const Option& option, const List& values) {
  for (const std::string& value : values) {
    if (!value.starts_with("--")) continue;
    throw CLI::ArgumentMismatch(
        fmt::format("{} needs a {} before {}", option.name, option.value_name, shortened(value)));
  }
}

// CLI11's own words for this are "1 required FILE missing".
void refuse_missing_value(Command& command, const List& arguments) {
  for (const Option& option : command.options()) {
    if (arguments.empty() || arguments.back() != option.name || option.value_name.empty()) continue;
    throw CLI::ArgumentMismatch(fmt::format("{} needs a {}", option.name, option.value_name));
  }
}

std::string examples_text(const Command& command) {
  std::string text = "Examples:";
  for (const Example& example : command.examples()) {
    text += fmt::format("\n  {}\n      {}", example.command, example.meaning);
  }
  return text + '\n';
}

// Removes "--" and what follows it, and returns the latter.
List take_verbatim(List& arguments) {
  const auto mark = std::ranges::find(arguments, "--");
  if (mark == arguments.end()) return {};
  List verbatim(mark + 1, arguments.end());
  arguments.erase(mark, arguments.end());
  return verbatim;
}

void collect(CLI::App& app, Command& command, List verbatim, const Advisor& advise) {
  for (const Option& option : command.options()) {
    if (std::holds_alternative<bool*>(option.target)) continue;
    List values = app.get_option(option.name)->results();
    refuse_swallowed_option(option, values);
    if (is_plain(option)) {
      values.append_range(verbatim);
      verbatim.clear();
    }
    store(option, values);
  }
  List extras = app.remaining();
  extras.append_range(verbatim);
  if (List* foreign = command.foreign_options()) {
    *foreign = extras;
  } else if (!extras.empty()) {
    const char* kind = extras.front().starts_with('-') ? "unknown option" : "unexpected argument";
    const std::string cause = fmt::format("{} '{}'", kind, shortened(extras.front()));
    const std::string way_out = advise(extras.front());
    if (way_out.empty()) throw CLI::ArgumentMismatch(cause);
    throw BadInput(fmt::format("{}. {}", cause, way_out));
  }
}

}  // namespace

std::vector<Option> joined(const std::vector<std::vector<Option>>& groups) {
  std::vector<Option> options;
  for (const auto& group : groups) options.append_range(group);
  return options;
}

std::optional<std::string> parse_options(const std::string& title, Command& command, List arguments,
                                         const Advisor& advise) {
  CLI::App app(command.summary(), title);
  app.allow_extras();
  for (const Option& option : command.options()) declare(app, option);
  List verbatim = take_verbatim(arguments);
  try {
    refuse_missing_value(command, arguments);
    app.parse(List(arguments.rbegin(), arguments.rend()));
    collect(app, command, std::move(verbatim), advise);
  } catch (const CLI::CallForHelp&) {
    return app.help() + examples_text(command);
  } catch (const CLI::ParseError& error) {
    throw BadInput(fmt::format("{}. See `{} --help`.", error.what(), title));
  }
  return std::nullopt;
}

}  // namespace peakbench::cli
