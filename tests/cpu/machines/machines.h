// Machines that we do not own: their topologies, and their /proc and /sys.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "cpu/description.h"
#include "cpu/machine.h"
#include "tests/cpu/fake_root.h"

namespace peakbench::cpu {

// Like cores that are numbered one after another, each with its threads.
struct Cluster {
  int cores = 0;
  int threads = 1;
  std::string core_type;  // hwloc's word on x86
  int rank = 0;
  bool has_l3 = true;
};

// One package of up to 32 threads, in hwloc's XML.
inline Topology chip(const std::vector<Cluster>& clusters) {
  const auto mask = [](int first, int count) { return ((1ULL << count) - 1) << first; };
  const auto object = [](const char* type, auto cpus, const std::string& keys,
                         const std::string& inside = "") {
    return fmt::format(R"(<object type="{0}" cpuset="{1:#010x}" complete_cpuset="{1:#010x}" )"
                       R"(nodeset="0x1" complete_nodeset="0x1" {2}>{3}</object>)",
                       type, cpus, keys, inside);
  };
  std::string cached;
  std::string apart;
  std::string kinds;
  unsigned long long cached_cpus = 0;
  int cpu = 0;
  for (const Cluster& cluster : clusters) {
    const auto cpus = mask(cpu, cluster.cores * cluster.threads);
    kinds += fmt::format(R"(<cpukind cpuset="{:#010x}" forced_efficiency="{}">)"
                         R"(<info name="{}" value="{}"/></cpukind>)",
                         cpus, cluster.rank, cluster.core_type.empty() ? "Other" : "CoreType",
                         cluster.core_type);
    if (cluster.has_l3) cached_cpus |= cpus;
    for (int core = 0; core < cluster.cores; ++core, cpu += cluster.threads) {
      std::string threads;
      for (int own = cpu; own < cpu + cluster.threads; ++own) {
        threads += object("PU", mask(own, 1), fmt::format(R"(os_index="{}")", own));
      }
      (cluster.has_l3 ? cached : apart) += object("Core", mask(cpu, cluster.threads), "", threads);
    }
  }
  const std::string l3 =
      object("L3Cache", cached_cpus, R"(cache_size="25165824" depth="3" cache_type="0")", cached);
  const std::string inside = object("NUMANode", mask(0, cpu), R"(os_index="0")") +
                             object("Package", mask(0, cpu), R"(os_index="0")", l3 + apart);
  const std::string keys =
      fmt::format(R"(os_index="0" allowed_cpuset="{:#010x}" allowed_nodeset="0x1")", mask(0, cpu));
  return Topology::from_xml(fmt::format(R"(<topology version="2.0">{}{}</topology>)",
                                        object("Machine", mask(0, cpu), keys, inside), kinds));
}

inline Topology raptor_lake() { return chip({{8, 2, "IntelCore", 1}, {16, 1, "IntelAtom"}}); }

inline Processor intel(int model) {
  return {.name = "Some CPU",
          .id = {specs::Vendor::intel, 6, model},
          .features = {"SSE2", "AVX", "AVX2", "FMA", "AVX-VNNI", "NEON"}};
}

// A scope as one line of `list`: its name, cores/threads, CPUs and design.
inline std::vector<std::string> plan_lines(const Machine& machine) {
  std::vector<std::string> lines;
  for (const auto& [scope, cores, threads, cpus, design] : placements_of(machine)) {
    lines.push_back(fmt::format("{} {}/{} [{}] {}", scope, cores, threads, cpus, design));
  }
  return lines;
}

class FakeSystem : public FakeRoot {
 public:
  // All CPUs are allowed unless some are listed.
  [[nodiscard]] Machine machine(const Processor& processor, const Topology& topology,
                                const std::string& cpus = "") const {
    const std::set<int> all = topology.allowed_cpus();
    return plan_machine(processor, topology, cpus.empty() ? all : parse_cpu_list(cpus, all), root);
  }
};

}  // namespace peakbench::cpu
