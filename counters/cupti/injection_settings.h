// What peakbench asks of the injection library for one run of a program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/names.h"

namespace peakbench::counters::cupti {

enum class Mode : std::uint8_t {
  trace,     // time each kernel, and count nothing
  marked,    // count around each launch
  replayed,  // have CUPTI replay each kernel, which is slower but serves any counter and any graph
};
constexpr auto names(Mode /*tag*/) { return std::array{"trace", "marked", "replayed"}; }

struct InjectionSettings {
  std::filesystem::path folder;  // for this run's logs
  std::string gpu_uuid;
  Mode mode = Mode::trace;
  std::size_t graph_room = 0;  // the kernels of one graph to make room for
  bool eager = false;          // a process may end without its exit handlers, so save at each wait
  std::vector<std::string> counters;

  [[nodiscard]] std::map<std::string, std::string> to_environment() const;

  // Throws a std::exception if they are not there.
  static InjectionSettings from_environment();
};

// Whether `text`, such as GPU-1a2b3c4d-…, spells the driver's 16 bytes.
bool spells_uuid(std::string_view text, std::span<const char> bytes);

}  // namespace peakbench::counters::cupti
