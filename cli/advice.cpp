#include "cli/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/text.h"

namespace peakbench::cli {
namespace {

// Other tools' words for what one of our options does.
struct Synonyms {
  std::string_view words;
  const char* option;
  const char* advice;
};

constexpr std::array synonyms{
    Synonyms{"--threads --cores --cpu -j -t", "--cpus", "--cpus 0-3 chooses the CPUs."},
    Synonyms{"cpu gpu gpu0 --gpu --gpus --devices -d", "--device",
             "--device cpu or --device gpu0 chooses a device."},
    Synonyms{"roofline plot --roofline --plot --png --pdf", "--svg",
             "--svg FILE draws the roofline."},
    Synonyms{"--output --out --save -o", "--json", "--json FILE saves the result."},
    Synonyms{"--duration --time --seconds", "--sustain", "--sustain 60s holds a load that long."},
};

std::string owners_of(const Vocabulary& commands, const std::string& option) {
  std::vector<std::string> owners;
  for (const auto& [name, options] : commands) {
    if (options.contains(option)) owners.push_back(name.empty() ? "a plain run" : name);
  }
  return owners.empty() ? "" : fmt::format("It is an option of {}.", listed(owners));
}

std::string saved_run_advice(std::string_view command, const std::set<std::string>& options) {
  if (command.empty()) return "`peakbench report FILE` shows or draws a saved run.";
  if (command == "report") return "report shows one run; `peakbench compare` takes several.";
  return options.contains("--from") ? "Give a saved run with --from FILE." : "";
}

}  // namespace

std::string advice(const Vocabulary& commands, std::string_view command, const std::string& word) {
  const std::set<std::string>& options = commands.find(command)->second;
  const bool is_option = word.starts_with('-');
  const std::string name = is_option ? word.substr(0, word.find('=')) : word;
  for (const Synonyms& known : synonyms) {
    if (options.contains(known.option) && std::ranges::contains(split(known.words, " "), name)) {
      return known.advice;
    }
  }
  if (name.ends_with(".json") || (command.empty() && name == "--from")) {
    return saved_run_advice(command, options);
  }
  if (is_option) return owners_of(commands, name);
  if (command == "check") return "Give a sheet with --sheet FILE, or a part with --expect.";
  if (!command.empty() || name.empty()) return "";
  if (commands.contains(name)) {
    return fmt::format("A command comes first: `peakbench {} ...`.", name);
  }
  const bool is_path = name.contains('/');
  return is_path ? "`peakbench count -- PROGRAM` counts a program's FLOPs." : "";
}

}  // namespace peakbench::cli
