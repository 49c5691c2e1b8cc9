#include "cli/shared_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"
#include "core/units.h"

namespace peakbench::cli {
namespace {

constexpr double min_sustain_seconds = 0.01;
constexpr double max_sustain_seconds = 24 * 3600;

// An option may be repeated, or hold a comma list. An empty one, as from an unset shell variable,
// must not quietly mean "everything".
std::vector<std::string> items(std::string_view option, const std::vector<std::string>& values) {
  std::vector<std::string> all;
  for (const std::string& value : values) {
    const std::vector<std::string> own = split(value, ", \t\r\n");
    if (own.empty()) throw BadInput(fmt::format("{} is empty. Give it a value.", option));
    all.append_range(own);
  }
  return all;
}

}  // namespace

std::size_t choice(std::string_view option, const std::string& word,
                   std::span<const char* const> choices) {
  const auto found = std::ranges::find(choices, lower_case(word));
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw BadInput(fmt::format("{} has no choice '{}'. Use one of {}.", option, shortened(word),
                             fmt::join(choices, ", ")));
}

std::vector<Option> DeviceOptions::options() {
  return {
      {"--device", "LIST", "cpu, gpu (all of them), gpu0 or a GPU's UUID; default: all", &devices},
      {"--cpus", "LIST", "Use only these logical CPUs, such as 0-3,8", &cpus}};
}

suites::DeviceRequest DeviceOptions::parse() const { return {items("--device", devices), cpus}; }

std::vector<Option> RowOptions::options() {
  return {
      {"--suite", "LIST",
       fmt::format("Any of {}; default: peak,memory", fmt::join(names(Suite{}), ", ")), &suites},
      {"--all", "", "Every row of those suites, not only the ceilings", &all},
      {"--filter", "GLOB", "Only the rows whose id matches, from any suite", &filters},
      {"--blas", "PATH", "The CPU's library for the blas suite; default: the system's", &library},
      {"--size", "MxNxK", "Your own shape for the blas suite, such as 4096 or 4096x512", &size}};
}

suites::Selection RowOptions::parse() const {
  suites::Selection selection{.all = all, .filters = items("--filter", filters)};
  if (!suites.empty()) selection.suites.clear();
  for (const std::string& word : items("--suite", suites)) {
    selection.suites.push_back(choice<Suite>("--suite", word));
  }
  selection.libraries.library = library;
  if (size) selection.libraries.size = blas::parse_size(*size);
  return selection;
}

std::vector<Option> ConditionOptions::options() {
  return {{"--operands", "KIND", "random (default), or zero, which draws less power", &operands},
          {"--sustain", "DURATION", "Also hold each ceiling or filtered row this long, such as 60s",
           &sustain}};
}

suites::Conditions ConditionOptions::parse() const {
  suites::Conditions conditions;
  if (operands) conditions.operands = choice<Operands>("--operands", *operands);
  if (!sustain) return conditions;
  const double seconds = parse_duration(*sustain);
  if (seconds < min_sustain_seconds || seconds > max_sustain_seconds) {
    throw BadInput(fmt::format("--sustain takes from 10ms to 24h, not {}.", shortened(*sustain)));
  }
  conditions.sustain_seconds = seconds;
  return conditions;
}

std::vector<Option> SourceOptions::options() {
  return {{"--source", "KIND", "What counts the CPU's rows: auto (default), papi or instructions",
           &source}};
}

suites::CpuSource SourceOptions::parse() const {
  return source ? choice<suites::CpuSource>("--source", *source) : suites::CpuSource::automatic;
}

Option verify_option(bool& verify) {
  return {"--verify", "", "Also hold each kernel's declared operations against counters", &verify};
}

}  // namespace peakbench::cli
