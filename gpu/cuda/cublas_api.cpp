#include "gpu/cuda/cublas_api.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/errors.h"

namespace peakbench::gpu::cublas {
namespace {

// The library of the toolkit that built us comes first, and that of the one before also serves.
Library open(const std::string& prefix, int major_version) {
  const std::string own = fmt::format("lib{}.so.{}", prefix, major_version);
  const std::string older = fmt::format("lib{}.so.{}", prefix, major_version - 1);
  const std::string toolkit = "/usr/local/cuda/lib64/";
  try {
    return Library({own, toolkit + own, older, toolkit + older});
  } catch (const Unavailable& error) {
    throw Unavailable(fmt::format(
        "{}. Install the CUDA Toolkit's libraries, or add their folder to LD_LIBRARY_PATH",
        error.what()));
  }
}

}  // namespace

Api::Api(std::string prefix, int major_version)
    : prefix_(std::move(prefix)), library_(open(prefix_, major_version)) {}

std::string Api::version() const {
  std::vector<int> parts;
  for (const int part : {MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL}) {
    call("GetProperty", part, &parts.emplace_back());
  }
  return fmt::format("{}", fmt::join(parts, "."));
}

void Api::require(int status, const std::string& symbol) const {
  if (status == 0) return;
  // Not initialised, out of memory, wrong architecture, and not supported.
  const std::array lacking =
      prefix_ == "cusolver" ? std::array{1, 2, 4, 9} : std::array{1, 3, 8, 15};
  if (std::ranges::contains(lacking, status)) {
    throw Unavailable(fmt::format("{} cannot do this here (status {})", symbol, status));
  }
  throw std::runtime_error(fmt::format("{} failed with status {}", symbol, status));
}

}  // namespace peakbench::gpu::cublas
