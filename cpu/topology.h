// The machine's cores and caches, through hwloc.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

struct hwloc_topology;

namespace peakbench::cpu {

// From fast to slow. A core is never `mixed`, but a team may be.
enum class CoreKind : std::uint8_t { performance, medium, efficiency, low_power, mixed };

struct Core {
  std::vector<int> cpus;  // its hardware threads, by the operating system's numbers
  int socket = 0;
  CoreKind kind = CoreKind::performance;
  int rank = 0;  // higher for the cores that the firmware says are faster
};

// A cache that holds data, as the machine describes it.
struct Cache {
  int level = 0;
  std::size_t bytes = 0;
  std::set<int> cpus;  // that share it
};

class Topology {
 public:
  static Topology of_this_machine();
  static Topology from_xml(const std::string& xml);
  static Topology synthetic(const std::string& description);  // such as "pack:2 core:8 pu:2"

  // False for a description, also for one that hwloc's environment variables name.
  [[nodiscard]] bool is_this_machine() const;

  // Every core that the machine shows, allowed or not.
  [[nodiscard]] std::vector<Core> cores() const;

  [[nodiscard]] std::vector<Cache> caches() const;

  // The NUMA node that is nearest to a CPU.
  [[nodiscard]] int node_of(int cpu) const;

  [[nodiscard]] bool has_smt() const;

  // The CPUs that taskset and cpusets leave to this process.
  [[nodiscard]] std::set<int> allowed_cpus() const;

  // Throws Unavailable.
  void bind(pthread_t thread, const std::set<int>& cpus) const;
  [[nodiscard]] std::set<int> binding() const;  // of the calling thread

 private:
  Topology();
  void load();

  std::shared_ptr<hwloc_topology> handle_;
};

}  // namespace peakbench::cpu
