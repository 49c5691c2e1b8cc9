// On Intel's hybrid CPUs the FLOP events count on P-cores alone, so a counted run is kept to those.
#pragma once

#include <sched.h>
#include <sys/types.h>

#include <filesystem>
#include <set>
#include <vector>

#include "core/os/descriptor.h"

namespace peakbench::counters::papi {

using Cpus = std::set<int>;

// The CPUs that belong to another PMU than the P-cores'. None on a CPU with one kind of core.
Cpus blind_cpus(const std::filesystem::path& pmus = "/sys/bus/event_source/devices");

// Takes `blind` out of the CPUs of a thread, where 0 is the caller. Throws Unavailable if that
// would leave none.
void keep_off(pid_t thread, const Cpus& blind);

// The same for the calling thread, while this lives.
class KeptOff {
 public:
  explicit KeptOff(const Cpus& blind);
  ~KeptOff();
  KeptOff(const KeptOff&) = delete;
  KeptOff& operator=(const KeptOff&) = delete;

 private:
  cpu_set_t before_{};
};

// The time that a process, its threads and its children spend on some CPUs from its exec on. A
// program can undo keep_off(), as taskset and MPI launchers do.
class TimeOn {
 public:
  TimeOn(pid_t process, const Cpus& cpus);  // throws std::system_error
  [[nodiscard]] double seconds() const;

 private:
  std::vector<Descriptor> clocks_;
};

}  // namespace peakbench::counters::papi
