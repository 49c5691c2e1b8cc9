#include "core/os/temporary_folder.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "core/errors.h"

namespace peakbench {

TemporaryFolder::TemporaryFolder() {
  const char* chosen = std::getenv("TMPDIR");
  const std::filesystem::path parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string pattern = std::filesystem::absolute(parent) / "peakbench-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw Unavailable(
        fmt::format("cannot make a temporary folder in {}: {}. Set TMPDIR to another folder.",
                    parent.string(), std::generic_category().message(errno)));
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace peakbench
