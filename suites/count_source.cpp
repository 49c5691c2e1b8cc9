#include "suites/count_source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/errors.h"
#include "core/text.h"

namespace peakbench::suites {

std::vector<CounterOpener> counters_for(const DeviceRecord& device, ProgramSource source) {
  if (source != ProgramSource::automatic && device.is_gpu() != (source == ProgramSource::cupti)) {
    throw BadInput(fmt::format("--source {} cannot count on {}. Leave it out, or give --device {}.",
                               name(source), device.id, device.is_gpu() ? "cpu" : "gpu0"));
  }
  if (device.is_gpu()) {
    return {{"CUPTI",
             [uuid = device.uuid.value_or("")] { return counters::open_cupti_counter(uuid); }}};
  }
  std::vector<CounterOpener> openers;
  if (source != ProgramSource::callgrind) openers.push_back({"PAPI", counters::open_papi_counter});
  if (source != ProgramSource::papi) {
    openers.push_back({"Callgrind", counters::open_callgrind_counter});
  }
  return openers;
}

std::unique_ptr<counters::ProgramCounter> open_first(
    const std::vector<CounterOpener>& openers,
    const std::function<void(const std::string&)>& tell) {
  std::vector<std::string> causes;
  for (const CounterOpener& opener : openers) {
    try {
      auto counter = opener.open();
      for (const std::string& cause : causes) {
        tell(fmt::format("{} {} counts instead.", cause, opener.title));
      }
      if (const auto notice = counter->notice()) tell(*notice);
      return counter;
    } catch (const Unavailable& error) {
      causes.push_back(
          sentence(fmt::format("{} cannot count here: {}", opener.title, error.what())));
    }
  }
  throw Unavailable(fmt::format("{}", fmt::join(causes, " ")));
}

}  // namespace peakbench::suites
