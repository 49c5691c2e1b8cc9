// Runs a command under a counter, as `peakbench count` does.
#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "core/errors.h"
#include "core/os/process.h"
#include "core/os/temporary_folder.h"
#include "counters/program_counter.h"

namespace peakbench::test {

using Words = std::vector<std::string>;

struct ProgramFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline ProgramCount count(counters::ProgramCounter& counter, const Words& command) {
  const TemporaryFolder scratch;
  const auto run = [&](const counters::Attachment& attachment) {
    Launch launch{.words = attachment.wrapper,
                  .output = Output::kept,
                  .before_start = attachment.before_start};
    launch.words.append_range(command);
    for (const auto& [name, value] : attachment.environment) {
      launch.surroundings.environment[name] = value;
    }
    const Ending ending = run_process(launch);
    if (!ending.succeeded()) throw ProgramFailed(ending.describe() + ": " + ending.last_words);
  };
  return counter.count(run, scratch.path());
}

// Of all paths, or of one.
inline double flops(const ProgramCount& program, Type type, const std::string& path = "") {
  double sum = 0;
  for (const Tally& tally : program.tallies) {
    if (tally.type == type && (path.empty() || tally.path == path)) sum += tally.operations;
  }
  return sum;
}

// What `action` is refused with. Empty if it is not.
inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const Unavailable& error) {
    return error.what();
  }
  return {};
}

#ifdef PEAKBENCH_PROGRAMS
class UnderCallgrind : public testing::Test {
 protected:
  void SetUp() override {
    const std::string why = refusal(counters::open_callgrind_counter);
    if (!why.empty()) GTEST_SKIP() << why;
  }

  static std::string built(const std::string& name) { return PEAKBENCH_PROGRAMS "/" + name; }

  static ProgramCount count(const Words& command) {
    return test::count(*counters::open_callgrind_counter(), command);
  }
};
#endif

}  // namespace peakbench::test
