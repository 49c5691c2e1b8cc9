// Ctrl-C as a request to stop at the next sample.
#pragma once

#include <exception>

namespace peakbench {

struct Interrupted : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

// From now on SIGINT, SIGTERM and SIGHUP only set a flag.
void catch_interrupts();

bool interrupted();
void throw_if_interrupted();

}  // namespace peakbench
