// The one interface behind which CUPTI, PAPI and Callgrind count an unmodified program.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/program.h"

namespace peakbench::counters {

// What a counter adds to one run of the program.
struct Attachment {
  std::vector<std::string> wrapper;                // words that go before the program's own
  std::map<std::string, std::string> environment;  // set on top of the user's
  std::function<void(pid_t)> before_start;         // called while the new process waits to exec
};

// Runs the program on its usual input, until it and its children have ended. Throws if it fails or
// is interrupted; a counter that knows the cause better throws Unavailable in that place.
using RunProgram = std::function<void(const Attachment&)>;

class ProgramCounter {
 public:
  virtual ~ProgramCounter() = default;

  // What to tell the user before the count, such as that it is slow.
  [[nodiscard]] virtual std::optional<std::string> notice() const { return std::nullopt; }

  // Whether the same work must take longer under it.
  [[nodiscard]] virtual bool simulates() const { return false; }

  // Runs the program as often as it needs to. `scratch` is a private, empty folder. It fills the
  // source, the counter, the functions in any order, and a tally for each type that it can see,
  // even if that is zero; then whatever else it knows. The caller sums `flops` from the tallies,
  // and keeps the leading functions. Throws Unavailable.
  virtual ProgramCount count(const RunProgram& run, const std::filesystem::path& scratch) = 0;
};

// These run nothing of the user's. They throw Unavailable, with the cause and the way out.
std::unique_ptr<ProgramCounter> open_papi_counter();
std::unique_ptr<ProgramCounter> open_callgrind_counter();
std::unique_ptr<ProgramCounter> open_cupti_counter(const std::string& gpu_uuid);

}  // namespace peakbench::counters
