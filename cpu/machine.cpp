#include "cpu/machine.h"

namespace peakbench::cpu {

std::optional<specs::Microarchitecture> Machine::microarchitecture(CoreKind kind) const {
  if (kind == CoreKind::mixed) return std::nullopt;
  specs::CpuId id = processor.id;
  id.efficiency_core = kind == CoreKind::efficiency;
  std::optional<specs::Microarchitecture> core = specs::find_microarchitecture(id);
  if (core && half_wide_pipes) core->wide = {};
  return core;
}

int Machine::issue_width(CoreKind kind) const {
  // A mixed team is held to the narrower of its cores.
  const auto core = microarchitecture(kind == CoreKind::mixed ? CoreKind::efficiency : kind);
  return core ? core->issue_width : 0;
}

}  // namespace peakbench::cpu
