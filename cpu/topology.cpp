#include "cpu/topology.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwloc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <span>
#include <string_view>
#include <system_error>

#include "core/errors.h"

namespace peakbench::cpu {
namespace {

using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

Bitmap new_bitmap() { return {hwloc_bitmap_alloc(), hwloc_bitmap_free}; }

std::set<int> members(hwloc_const_bitmap_t bitmap) {
  std::set<int> cpus;
  for (int cpu = hwloc_bitmap_first(bitmap); cpu >= 0; cpu = hwloc_bitmap_next(bitmap, cpu)) {
    cpus.insert(cpu);
  }
  return cpus;
}

void require(int result, std::string_view what) {
  if (result < 0) {
    throw Unavailable(fmt::format("cannot {}: {}", what, std::generic_category().message(errno)));
  }
}

// Plugins only find I/O devices, and the host's need not match the hwloc that our package carries.
// The variable is removed again, since the programs that we start may want theirs.
int init_without_plugins(hwloc_topology_t* topology) {
  constexpr const char* variable = "HWLOC_PLUGINS_PATH";
  const bool chosen_by_user = std::getenv(variable) != nullptr;
  if (!chosen_by_user) setenv(variable, "", 0);
  const int result = hwloc_topology_init(topology);
  if (!chosen_by_user) unsetenv(variable);
  return result;
}

// hwloc also makes kinds of like cores that differ only in their top clock, so the kind's number
// gives a rank, and only its CoreType gives a different core.
void read_kind(hwloc_topology_t topology, hwloc_const_bitmap_t cpus, Core& core) {
  const int kind = hwloc_cpukinds_get_by_cpuset(topology, cpus, 0);
  if (kind < 0) return;
  unsigned count = 0;
  hwloc_info_s* infos = nullptr;
  hwloc_cpukinds_get_info(topology, static_cast<unsigned>(kind), nullptr, &core.rank, &count,
                          &infos, 0);
  for (const hwloc_info_s& info : std::span(infos, count)) {
    const std::string_view type = std::string_view(info.name) == "CoreType" ? info.value : "";
    if (type.starts_with("Intel") && type != "IntelCore") {
      core.kind = CoreKind::efficiency;
    }
  }
}

// Meteor and Arrow Lake have a second set of small cores, which sits apart from the L3. Lunar
// Lake's small cores all do, and are one kind.
void find_low_power_cores(hwloc_topology_t topology, std::vector<Core>& cores) {
  std::vector<Core*> apart;
  for (Core& core : cores) {
    hwloc_obj_t thread =
        hwloc_get_pu_obj_by_os_index(topology, static_cast<unsigned>(core.cpus[0]));
    if (core.kind == CoreKind::efficiency &&
        hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_L3CACHE, thread) == nullptr) {
      apart.push_back(&core);
    }
  }
  if (std::ssize(apart) == std::ranges::count(cores, CoreKind::efficiency, &Core::kind)) return;
  for (Core* core : apart) core->kind = CoreKind::low_power;
}

}  // namespace

Topology::Topology() {
  hwloc_topology_t topology = nullptr;
  require(init_without_plugins(&topology), "start hwloc");
  handle_.reset(topology, hwloc_topology_destroy);
  hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
}

void Topology::load() { require(hwloc_topology_load(handle_.get()), "read the CPU topology"); }

Topology Topology::of_this_machine() {
  Topology topology;
  topology.load();
  return topology;
}

Topology Topology::from_xml(const std::string& xml) {
  Topology topology;
  require(hwloc_topology_set_xmlbuffer(topology.handle_.get(), xml.c_str(),
                                       static_cast<int>(xml.size() + 1)),
          "read the topology's XML");
  topology.load();
  return topology;
}

Topology Topology::synthetic(const std::string& description) {
  Topology topology;
  require(hwloc_topology_set_synthetic(topology.handle_.get(), description.c_str()),
          "read the topology's description");
  topology.load();
  return topology;
}

bool Topology::is_this_machine() const { return hwloc_topology_is_thissystem(handle_.get()) != 0; }

std::vector<Core> Topology::cores() const {
  hwloc_topology_t topology = handle_.get();
  const int depth = hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE);
  std::vector<Core> found;
  for (hwloc_obj_t object = hwloc_get_obj_by_depth(topology, depth, 0); object != nullptr;
       object = object->next_cousin) {
    const std::set<int> cpus = members(object->cpuset);
    Core& core = found.emplace_back(Core{.cpus = {cpus.begin(), cpus.end()}});
    if (const hwloc_obj* socket =
            hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_PACKAGE, object)) {
      core.socket = static_cast<int>(socket->logical_index);
    }
    read_kind(topology, object->cpuset, core);
  }
  find_low_power_cores(topology, found);
  return found;
}

std::vector<Cache> Topology::caches() const {
  std::vector<Cache> found;
  for (const auto type :
       {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L4CACHE}) {
    for (hwloc_obj_t object = hwloc_get_obj_by_type(handle_.get(), type, 0); object != nullptr;
         object = object->next_cousin) {
      const auto& cache = object->attr->cache;
      found.push_back({static_cast<int>(cache.depth), cache.size, members(object->cpuset)});
    }
  }
  return found;
}

int Topology::node_of(int cpu) const {
  const hwloc_obj* thread = hwloc_get_pu_obj_by_os_index(handle_.get(), static_cast<unsigned>(cpu));
  return thread == nullptr ? 0 : hwloc_bitmap_first(thread->nodeset);
}

bool Topology::has_smt() const {
  return hwloc_get_nbobjs_by_type(handle_.get(), HWLOC_OBJ_PU) >
         hwloc_get_nbobjs_by_type(handle_.get(), HWLOC_OBJ_CORE);
}

std::set<int> Topology::allowed_cpus() const {
  std::set<int> allowed = members(hwloc_topology_get_allowed_cpuset(handle_.get()));
  const std::set<int> bound = binding();
  std::erase_if(allowed, [&](int cpu) { return !bound.contains(cpu); });
  return allowed;
}

std::set<int> Topology::binding() const {
  const Bitmap bitmap = new_bitmap();
  require(hwloc_get_cpubind(handle_.get(), bitmap.get(), HWLOC_CPUBIND_THREAD),
          "read the thread's binding");
  return members(bitmap.get());
}

void Topology::bind(pthread_t thread, const std::set<int>& cpus) const {
  const Bitmap bitmap = new_bitmap();
  for (const int cpu : cpus) hwloc_bitmap_set(bitmap.get(), static_cast<unsigned>(cpu));
  const std::string what = fmt::format("bind a thread to CPU {}", fmt::join(cpus, ","));
  require(hwloc_set_thread_cpubind(handle_.get(), thread, bitmap.get(), 0), what);
}

}  // namespace peakbench::cpu
