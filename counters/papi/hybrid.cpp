#include "counters/papi/hybrid.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>

#include <fstream>
#include <string>

#include "core/errors.h"
#include "core/text.h"

namespace peakbench::counters::papi {

Cpus blind_cpus(const std::filesystem::path& pmus) {
  Cpus cpus;
  for (const char* pmu : {"cpu_atom", "cpu_lowpower"}) {
    std::string list;  // such as "16-23,28"
    std::ifstream(pmus / pmu / "cpus") >> list;
    for (const std::string& range : split(list, ",")) {
      const std::vector<std::string> ends = split(range, "-");
      for (int cpu = std::stoi(ends.front()); cpu <= std::stoi(ends.back()); ++cpu)
        cpus.insert(cpu);
    }
  }
  return cpus;
}

void keep_off(pid_t thread, const Cpus& blind) {
  if (blind.empty()) return;
  cpu_set_t allowed;
  checked(sched_getaffinity(thread, sizeof allowed, &allowed), "cannot read the CPUs allowed");
  for (const int cpu : blind) CPU_CLR(cpu, &allowed);
  if (CPU_COUNT(&allowed) == 0) {
    throw Unavailable(
        "only E-cores are allowed here, and its FLOP events count on P-cores. Allow a P-core");
  }
  checked(sched_setaffinity(thread, sizeof allowed, &allowed), "cannot bind to the P-cores");
}

KeptOff::KeptOff(const Cpus& blind) {
  sched_getaffinity(0, sizeof before_, &before_);
  keep_off(0, blind);
}

KeptOff::~KeptOff() { sched_setaffinity(0, sizeof before_, &before_); }

// A software clock needs no counter, and runs on every kind of core.
TimeOn::TimeOn(pid_t process, const Cpus& cpus) {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_SOFTWARE;
  event.config = PERF_COUNT_SW_TASK_CLOCK;
  event.disabled = 1;
  event.enable_on_exec = 1;
  event.inherit = 1;
  event.exclude_kernel = 1;
  for (const int cpu : cpus) {
    const long clock = syscall(SYS_perf_event_open, &event, process, cpu, -1, PERF_FLAG_FD_CLOEXEC);
    clocks_.emplace_back(static_cast<int>(checked(clock, "cannot watch the E-cores")));
  }
}

double TimeOn::seconds() const {
  double sum_ns = 0;
  for (const Descriptor& clock : clocks_) {
    std::uint64_t time_ns = 0;
    checked(read(clock.get(), &time_ns, sizeof time_ns), "cannot read the time on the E-cores");
    sum_ns += static_cast<double>(time_ns);
  }
  return sum_ns * 1e-9;
}

}  // namespace peakbench::counters::papi
