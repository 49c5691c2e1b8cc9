#include "cli/job.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "cli/console.h"
#include "core/add_once.h"
#include "core/os/file.h"
#include "core/os/rank.h"

namespace peakbench::cli {
namespace {

namespace fs = std::filesystem;

// TMPDIR may differ from rank to rank, or be shared between nodes.
fs::path lock_folder() {
  const char* folder = std::getenv("PEAKBENCH_LOCK_DIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

}  // namespace

std::string own_output_path(const std::string& pattern) {
  const std::optional<Rank> rank = launcher_rank();
  const int index = rank ? rank->index : 0;
  std::string path = expand_path(pattern, host_name(), index);

  // A folder that cannot be made is reported when the file is opened.
  std::error_code ignored;
  const std::string folder = fs::path(pattern).parent_path();
  if (expand_path(folder, "a", 0) != expand_path(folder, "b", 1)) {
    fs::create_directories(fs::path(path).parent_path(), ignored);
  }
  if (!rank || !needs_rank(pattern, *rank)) return path;
  // Standard output, devices and pipes are not replaced, so ranks can share them.
  if (OutputFile(path).is_standard_output() || fs::is_other(path, ignored)) return path;
  path = with_rank(path, index);
  complain(fmt::format("rank {} writes {}, because {} has no %r.", index, path, pattern));
  return path;
}

suites::Machine take_devices(suites::DeviceRequest request) {
  if (const std::optional<Rank> rank = launcher_rank()) {
    request.turns = {lock_folder(), [index = rank->index](const std::string& device) {
                       complain(fmt::format("rank {} on {} waits for {}, which another rank has.",
                                            index, host_name(), device));
                     }};
  }
  return suites::open_devices(request);
}

void explain_binding(DeviceRecord& device) {
  const std::string note =
      "This rank is confined. To give it the whole node, use `mpirun --map-by ppr:1:node "
      "--bind-to none` or, in an --exclusive job, `srun --ntasks-per-node=1 --cpu-bind=none`.";
  const bool confined = launcher_rank() && device.units < device.units_present.value_or(0);
  if (confined) add_once(device.notes, note);
}

}  // namespace peakbench::cli
