#include "counters/source.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "core/text.h"
#include "counters/program_counter.h"

namespace peakbench::counters {

std::string label(const Work& work) { return fmt::format("{}.{}", name(work.op), name(work.type)); }

std::string describe_correction(double lanes, double fma_weight) {
  std::string text;
  if (lanes != 1) text += fmt::format("×{:g}", lanes);
  if (fma_weight != 1) text += fmt::format(" ×{:g} FMA", fma_weight);
  return std::string(trimmed(text));
}

#ifndef PEAKBENCH_HAS_ZYDIS
constexpr const char* no_decoder =
    "this build cannot decode instructions. On x86-64, install Zydis 4 (libzydis-dev) and build "
    "again";

std::unique_ptr<Source> open_instruction_counter() { throw Unavailable(no_decoder); }
std::unique_ptr<ProgramCounter> open_callgrind_counter() { throw Unavailable(no_decoder); }
#endif

#ifndef PEAKBENCH_HAS_CUPTI
constexpr const char* no_cupti =
    "this build has no CUPTI support. Install its headers (cuda-cupti-dev) and build again";

std::unique_ptr<Source> open_cupti() { throw Unavailable(no_cupti); }

std::unique_ptr<ProgramCounter> open_cupti_counter(const std::string& /*gpu_uuid*/) {
  throw Unavailable(no_cupti);
}
#endif

}  // namespace peakbench::counters
