#include "cpu/arm_kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <utility>

namespace peakbench::cpu {
namespace {

struct Design {
  specs::CpuId id;
  std::vector<Core*> cores;

  // Where the firmware ranks no cores, the big ones are numbered last.
  [[nodiscard]] std::pair<int, int> merit() const {
    return {std::ranges::max(cores, {}, &Core::rank)->rank, cores.back()->cpus.front()};
  }
};

}  // namespace

std::map<CoreKind, specs::CpuId> sort_into_kinds(std::vector<Core>& cores,
                                                 const std::filesystem::path& root) {
  std::vector<Design> designs;
  for (Core& core : cores) {
    std::ifstream file(root / fmt::format("sys/devices/system/cpu/cpu{}", core.cpus.front()) /
                       "regs/identification/midr_el1");
    std::uint64_t midr = 0;
    if (!(file >> std::hex >> midr)) return {};
    const specs::CpuId id = specs::arm_id(midr);
    auto design = std::ranges::find(designs, id, &Design::id);
    if (design == designs.end()) design = designs.insert(design, {id});
    design->cores.push_back(&core);
  }
  std::ranges::sort(designs, std::greater{}, &Design::merit);

  std::vector kinds{CoreKind::performance, CoreKind::efficiency, CoreKind::low_power};
  if (designs.size() > 2) kinds.insert(kinds.begin() + 1, CoreKind::medium);
  std::map<CoreKind, specs::CpuId> ids;
  for (std::size_t i = 0; i < designs.size(); ++i) {
    // Any designs beyond the fourth share the last kind, which then has no limit.
    const CoreKind kind = kinds[std::min(i, kinds.size() - 1)];
    ids[kind] = i < kinds.size() ? designs[i].id : specs::arm_id(0);
    for (Core* core : designs[i].cores) core->kind = kind;
  }
  return ids;
}

}  // namespace peakbench::cpu
