// Stands in until this build has the counters themselves, whose files come earlier in the library.
#include "core/errors.h"
#include "counters/program_counter.h"

namespace peakbench::counters {

std::unique_ptr<ProgramCounter> open_cupti_counter(const std::string& /*gpu_uuid*/) {
  throw Unavailable("this build lacks it");
}

}  // namespace peakbench::counters
