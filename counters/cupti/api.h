// The CUPTI library, opened at run time, and what its refusals mean.
#pragma once

#include <cupti_result.h>

#include <string>
#include <string_view>

#include "core/os/library.h"

namespace peakbench::counters::cupti {

// Searches the loader's path, then the usual folders of a CUDA toolkit. Throws Unavailable.
const Library& library();

// libcuda. Throws Unavailable.
const Library& driver();

// The cause of an error and the way out.
std::string explain(CUptiResult result, std::string_view function);

// Throws Unavailable.
void require(CUptiResult result, std::string_view function);

}  // namespace peakbench::counters::cupti

// A call's parameters. Their size must leave out the padding that sizeof would include.
#define CUPTI_PARAMS(type, ...) \
  type { .structSize = type##_STRUCT_SIZE, __VA_ARGS__ }

// Each place looks its function up once.
#define LOADED_FUNCTION(from, symbol)                                             \
  [] {                                                                            \
    static auto* const found =                                                    \
        ::peakbench::counters::cupti::from().function<decltype(symbol)>(#symbol); \
    return found;                                                                 \
  }()

#define CUPTI_FUNCTION(symbol) LOADED_FUNCTION(library, symbol)
#define DRIVER_FUNCTION(symbol) LOADED_FUNCTION(driver, symbol)

#define CUPTI_REQUIRE(symbol, ...) \
  ::peakbench::counters::cupti::require(CUPTI_FUNCTION(symbol)(__VA_ARGS__), #symbol)

#define CUPTI_CALL(symbol, params) CUPTI_REQUIRE(symbol, &(params))
