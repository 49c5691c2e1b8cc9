#include "suites/blas/size.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "core/errors.h"
#include "core/text.h"
#include "specs/blas_calls.h"

namespace peakbench::blas {

Size parse_size(std::string_view text) {
  const std::vector<std::string> parts = split(text, "xX*");
  const auto separators =
      std::ranges::count_if(text, [](char c) { return c == 'x' || c == 'X' || c == '*'; });
  if (std::ssize(parts) != separators + 1 || parts.size() > 3) {
    throw BadInput(
        fmt::format("--size takes M, MxN or MxNxK, such as 4096x512, not '{}'.", shortened(text)));
  }
  std::vector<std::int64_t> sizes;
  for (const std::string& part : parts) {
    sizes.push_back(specs::parse_size(part, "each part of --size"));
    if (sizes.back() > INT_MAX) {
      throw BadInput(fmt::format("--size is too large: the BLAS takes sizes up to {}.", INT_MAX));
    }
  }
  sizes.resize(3, sizes.back());
  return {sizes[0], sizes[1], sizes[2]};
}

}  // namespace peakbench::blas
