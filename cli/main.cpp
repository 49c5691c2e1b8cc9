// Picks the command, and turns exceptions into messages and exit codes.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <memory>

#include "build_info.h"
#include "cli/advice.h"
#include "cli/command.h"
#include "cli/console.h"
#include "core/errors.h"
#include "core/os/file.h"
#include "core/os/interrupt.h"
#include "core/text.h"

namespace peakbench::cli {

namespace {

struct Entry {
  std::string_view name;
  Factory* make;
};

constexpr std::array commands{
    Entry{"list", list_command},     Entry{"check", check_command},
    Entry{"spec", spec_command},     Entry{"verify", verify_command},
    Entry{"report", report_command}, Entry{"compare", compare_command},
    Entry{"count", count_command},   Entry{"flops", flops_command},
    Entry{"gbench", gbench_command},
};

std::string overview() {
  std::string text = "\nCommands, each with a --help of its own:\n";
  for (const Entry& entry : commands) {
    text += fmt::format("  {:<10}{}\n", entry.name, entry.make()->summary());
  }
  return text +
         "\nExit codes: 0 done, 1 a verdict failed, 2 bad usage or input, 3 could not tell, "
         "130 interrupted.\npeakbench --version prints the version.\n";
}

std::string advice_on(std::string_view command, const std::string& word) {
  Vocabulary vocabulary;
  const auto enter = [&](const Entry& entry) {
    std::set<std::string>& names = vocabulary[std::string(entry.name)];
    const auto made = entry.make();
    for (const Option& option : made->options()) names.insert(option.name);
  };
  enter({"", measure_command});
  std::ranges::for_each(commands, enter);
  return advice(vocabulary, command, word);
}

const Entry& find_command(const std::string& word) {
  std::vector<std::string> known;
  for (const Entry& entry : commands) {
    if (entry.name == word) return entry;
    known.emplace_back(entry.name);
  }
  std::string way_out = advice_on("", word);
  if (way_out.empty()) way_out = fmt::format("Use {}, or none to measure.", listed(known, "or"));
  throw BadInput(fmt::format("unknown command '{}'. {}", shortened(word), way_out));
}

ExitCode dispatch(const std::vector<std::string>& words) {
  std::vector<std::string> arguments(words.begin() + 1, words.end());
  const std::string first = arguments.empty() ? "-" : arguments.front();
  if (first == "--version") {
    const std::string commit = build_commit.empty() ? "" : fmt::format(" ({})", build_commit);
    write_standard_output(fmt::format("peakbench {}{}\n", build_version, commit));
    return ExitCode::done;
  }
  if (first == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  const bool named = !arguments.empty() && !arguments.front().starts_with('-');
  const std::string name = named ? arguments.front() : "";
  const auto command = named ? find_command(name).make() : measure_command();
  const std::string title = named ? "peakbench " + name : "peakbench";
  if (named) arguments.erase(arguments.begin());
  const auto advise = [&](const std::string& word) { return advice_on(name, word); };
  if (const auto help = parse_options(title, *command, arguments, advise)) {
    write_standard_output(named ? *help : *help + overview());
    return ExitCode::done;
  }
  return command->run(words);
}

ExitCode run(const std::vector<std::string>& words) {
  // A closed pipe or a file-size limit then fails one write, and the other outputs are still saved.
  // Unlike SIG_IGN, a handler is not passed on to the programs that we start.
  for (const int signal : {SIGPIPE, SIGXFSZ}) {
    if (std::signal(signal, [](int /*signal*/) {}) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  try {
    return dispatch(words);
  } catch (const BadInput& error) {
    complain(error.what());
    return ExitCode::bad_input;
  } catch (const WrongResult& error) {
    complain(error.what());
    return ExitCode::failed;
  } catch (const Interrupted&) {
    return ExitCode::interrupted;
  } catch (const std::exception& error) {
    complain(error.what());
    return ExitCode::could_not_tell;
  }
}

}  // namespace
}  // namespace peakbench::cli

int main(int argc, char** argv) {
  std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  words.insert(words.begin(), "peakbench");
  return static_cast<int>(peakbench::cli::run(words));
}
