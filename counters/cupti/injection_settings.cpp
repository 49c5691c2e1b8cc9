#include "counters/cupti/injection_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <sstream>

#include "core/errors.h"

namespace peakbench::counters::cupti {
namespace {

constexpr const char* folder_variable = "PEAKBENCH_INJECTION_FOLDER";
constexpr const char* words_variable = "PEAKBENCH_INJECTION";

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) throw Unavailable(fmt::format("{} is not set", name));
  return value;
}

}  // namespace

std::map<std::string, std::string> InjectionSettings::to_environment() const {
  return {{folder_variable, folder.string()},
          {words_variable, fmt::format("{} {} {} {:d} {}", gpu_uuid, name(mode), graph_room, eager,
                                       fmt::join(counters, " "))}};
}

InjectionSettings InjectionSettings::from_environment() {
  InjectionSettings settings{.folder = variable(folder_variable)};
  std::istringstream words(variable(words_variable));
  std::string mode_name;
  words >> settings.gpu_uuid >> mode_name >> settings.graph_room >> settings.eager;
  const auto named = from_name<Mode>(mode_name);
  if (!words || !named) throw Unavailable(fmt::format("{} is damaged", words_variable));
  settings.mode = *named;
  for (std::string counter; words >> counter;) settings.counters.push_back(counter);
  return settings;
}

bool spells_uuid(std::string_view text, std::span<const char> bytes) {
  std::string given(text);
  std::erase(given, '-');
  std::string digits;
  for (const char byte : bytes) digits += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return given.ends_with(digits);
}

}  // namespace peakbench::counters::cupti
