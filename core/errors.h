// The exceptions that decide a row's status or the exit code.
#pragma once

#include <stdexcept>

namespace peakbench {

// Bad usage or bad input. The message names the cause and the way out.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A device, library or permission is absent. A row that needs it is skipped.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A kernel computed something other than its reference. Its row fails.
struct WrongResult : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace peakbench
