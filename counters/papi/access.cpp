#include "counters/papi/access.h"

#include <fmt/format.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace peakbench::counters::papi {

Access probe_access() {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_HARDWARE;
  event.config = PERF_COUNT_HW_INSTRUCTIONS;
  event.disabled = 1;
  event.exclude_kernel = 1;
  event.exclude_hv = 1;
  const long descriptor = syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
  Access access{.error = descriptor < 0 ? errno : 0};
  if (descriptor >= 0) close(static_cast<int>(descriptor));
  if (int level = 0; std::ifstream("/proc/sys/kernel/perf_event_paranoid") >> level) {
    access.paranoid = level;
  }
  return access;
}

std::optional<std::string> refusal(const Access& access) {
  switch (access.error) {
    case 0:
      return std::nullopt;
    case ENOENT:
    case ENODEV:
    case EOPNOTSUPP:
      return "this machine shows no hardware counters (no PMU), as is usual in a virtual machine. "
             "Use bare metal, or turn on the hypervisor's virtual PMU";
    case EACCES:
    case EPERM:
      if (access.paranoid > 2) {
        return fmt::format(
            "kernel.perf_event_paranoid is {}, which closes the counters to users. Ask for "
            "`sysctl kernel.perf_event_paranoid=2`",
            *access.paranoid);
      }
      return "a container or security policy blocks perf_event_open. Allow it, in Docker with "
             "--cap-add PERFMON";
    case EBUSY:
      return "another profiler, such as perf or VTune, holds the counters. Stop it";
    case ENOSYS:
      return "this kernel or sandbox has no perf events. Use one built with CONFIG_PERF_EVENTS";
    default:
      return fmt::format("perf_event_open failed: {}", std::strerror(access.error));
  }
}

}  // namespace peakbench::counters::papi
