// The CUPTI library, opened at run time, and what its refusals mean.
#pragma once

#include <cupti_result.h>

#include <string>
#include <string_view>

#include "core/os/library.h"

namespace peakbench::counters::cupti {

// Searches the loader's path, then the usual folders of a CUDA toolkit. Throws Unavailable.
const Library& library();

// The cause of an error and the way out.
std::string explain(CUptiResult result, std::string_view function);

// Throws Unavailable.
void require(CUptiResult result, std::string_view function);

}  // namespace peakbench::counters::cupti

// A call's parameters. Their size must leave out the padding that sizeof would include.
#define CUPTI_PARAMS(type, ...) \
  type { .structSize = type##_STRUCT_SIZE, __VA_ARGS__ }

#define CUPTI_FUNCTION(symbol) \
  ::peakbench::counters::cupti::library().function<decltype(symbol)>(#symbol)

#define CUPTI_CALL(symbol, params) \
  ::peakbench::counters::cupti::require(CUPTI_FUNCTION(symbol)(&(params)), #symbol)
