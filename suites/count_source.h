// Chooses what counts a program.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/device_record.h"
#include "counters/program_counter.h"

namespace peakbench::suites {

enum class ProgramSource : std::uint8_t { automatic, papi, callgrind, cupti };
constexpr auto names(ProgramSource /*tag*/) {
  return std::array{"auto", "papi", "callgrind", "cupti"};
}

struct CounterOpener {
  std::string title;
  std::function<std::unique_ptr<counters::ProgramCounter>()> open;
};

// The best first. Throws BadInput for a source that is not for this kind of device.
std::vector<CounterOpener> counters_for(const DeviceRecord& device, ProgramSource source);

// The first that opens. `tell` hears why better ones did not, and what the chosen one has to say.
// Throws Unavailable, with the cause for each.
std::unique_ptr<counters::ProgramCounter> open_first(
    const std::vector<CounterOpener>& openers, const std::function<void(const std::string&)>& tell);

}  // namespace peakbench::suites
