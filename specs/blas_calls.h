// A call as people write it: `cublasDtrsm m=100 n=50 side=L`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "specs/blas_counts.h"

namespace peakbench::specs {

// The routine and type of a name such as dtrsm, DTRSM, dtrsm_, cblas_dtrsm or cublasDtrsm_v2.
std::optional<Call> call_named(std::string_view word);

// The argument that a key such as M, count or batch_size stands for.
std::optional<std::string> argument_named(std::string_view key);

// A whole number from 1 to max_size, such as 4096, 4,096 or 1e6. Throws BadInput, naming `what`.
std::int64_t parse_size(std::string_view text, std::string_view what);

// A name, then KEY=VALUE pairs. Throws BadInput.
Call parse_call(const std::vector<std::string>& words);

// "m=100 n=50 side=L".
std::string size_words(const Call& call);

// What parse_call reads back, without the repeats: "dtrsm m=100 n=50 side=L".
std::string call_words(const Call& call);

}  // namespace peakbench::specs
