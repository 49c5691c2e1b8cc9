// Each takes any text through one parser, and what that accepts through every output. They return
// whether it was accepted, and throw std::logic_error for a fault. A fuzzer can call them too.
#pragma once

#include <string>

#include "core/record.h"

namespace peakbench::stress {

inline const std::string released_run_path = PEAKBENCH_SOURCE_DIR "/tests/stress/released_run.json";

const Run& released_run();

bool use_run(const std::string& text);
bool use_sheet(const std::string& text);
bool use_call_list(const std::string& text);

// As the value of --claim, --expect, --point, --sustain and --tolerance, and as a part's name.
bool use_option(const std::string& text);

}  // namespace peakbench::stress
