#include "specs/cpu_limits.h"

#include <algorithm>
#include <initializer_list>

namespace peakbench::specs {
namespace {

// The pipe counts come from Intel's model lists, the InstLatx64 timing dumps and the machine
// models of OSACA and LLVM.
constexpr Pipes one_each{1, 1, 2};
constexpr Pipes two_shared{2, 2, 2};
constexpr Pipes two_each{2, 2, 4};
constexpr Pipes three_ports{2, 2, 3};  // one port has both a multiplier and an adder

constexpr Microarchitecture golden_cove{"Golden Cove", 256, three_ports, 6};
constexpr Microarchitecture gracemont{"Gracemont", 128, two_shared, 5};
constexpr Microarchitecture crestmont{"Crestmont", 128, two_shared, 6};
constexpr Microarchitecture lion_cove{"Lion Cove", 256, two_each, 8};
constexpr Microarchitecture skymont{"Skymont", 128, {4, 4, 4}, 8};

constexpr Microarchitecture xeon(std::string_view name) {
  return {name, 256, three_ports, 6, two_shared, true};
}

// ADD shares the FMA pipes.
constexpr Microarchitecture arm(std::string_view name, double neon_pipes, Pipes wide = {}) {
  return {name, 128, {neon_pipes, neon_pipes, neon_pipes}, 0, wide, false, false};
}

bool among(const CpuId& id, std::initializer_list<int> models) {
  return std::ranges::contains(models, id.model);
}

std::optional<Microarchitecture> find_intel_hybrid(const CpuId& id) {
  if (among(id, {0x97, 0x9A, 0xB7, 0xBA, 0xBF}))
    return id.efficiency_core ? gracemont : golden_cove;
  if (among(id, {0xAA, 0xAC, 0xB5})) return id.efficiency_core ? crestmont : golden_cove;
  if (among(id, {0xC5}) && id.low_power_core) return crestmont;
  if (among(id, {0xBD, 0xC5, 0xC6})) return id.efficiency_core ? skymont : lion_cove;
  return std::nullopt;
}

std::optional<Microarchitecture> find_intel(const CpuId& id) {
  if (among(id, {0x0F, 0x17, 0x1D})) return {{"Core 2", 128, one_each, 4}};
  if (among(id, {0x1A, 0x1E, 0x1F, 0x2E})) return {{"Nehalem", 128, one_each, 4}};
  if (among(id, {0x25, 0x2C, 0x2F})) return {{"Westmere", 128, one_each, 4}};
  if (among(id, {0x2A, 0x2D})) return {{"Sandy Bridge", 256, one_each, 4}};
  if (among(id, {0x3A, 0x3E})) return {{"Ivy Bridge", 256, one_each, 4}};
  if (among(id, {0x3C, 0x3F, 0x45, 0x46})) return {{"Haswell", 256, {2, 1, 2}, 4}};
  if (among(id, {0x3D, 0x47, 0x4F, 0x56})) return {{"Broadwell", 256, {2, 1, 2}, 4}};
  if (among(id, {0x4E, 0x5E, 0x8E, 0x9E, 0xA5, 0xA6})) return {{"Skylake", 256, two_shared, 4}};
  if (among(id, {0x55})) return {{"Skylake-SP", 256, two_shared, 4, two_shared, true}};
  if (among(id, {0x7D, 0x7E, 0x8C, 0x8D, 0xA7})) return {{"Sunny Cove", 256, two_shared, 5}};
  if (among(id, {0x6A, 0x6C})) return {{"Ice Lake-SP", 256, two_shared, 5, two_shared, true}};
  if (among(id, {0x8F})) return xeon("Sapphire Rapids");
  if (among(id, {0xCF})) return xeon("Emerald Rapids");
  if (among(id, {0xAD, 0xAE})) return xeon("Granite Rapids");
  if (among(id, {0xBE})) return gracemont;
  if (among(id, {0xAF})) return crestmont;
  if (among(id, {0x57})) return {{"Knights Landing", 512, two_shared, 2, two_shared}};
  return find_intel_hybrid(id);
}

std::optional<Microarchitecture> find_amd(int family, int model) {
  const auto within = [model](int first, int last) { return model >= first && model <= last; };
  if (family == 0x17 && model < 0x30) return {{"Zen", 128, two_each, 5}};
  if (family == 0x17) return {{"Zen 2", 256, two_each, 5}};
  if (family == 0x19 && (within(0x00, 0x0F) || within(0x20, 0x5F))) {
    return {{"Zen 3", 256, two_each, 6}};
  }
  if (family == 0x19) return {{"Zen 4", 256, two_each, 6}};
  // Zen 5's data path is 256 or 512 bits wide, by part and by a firmware setting.
  if (family == 0x1A && (within(0x00, 0x4F) || within(0x60, 0x7F))) {
    return {{"Zen 5", 256, two_each, 8, two_each, true}};
  }
  return std::nullopt;
}

std::optional<Microarchitecture> find_arm(const CpuId& id) {
  const auto made = [&id](int implementer, std::initializer_list<int> parts) {
    return id.family == implementer && among(id, parts);
  };
  if (made(0x41, {0xD0C})) return arm("Neoverse N1", 2);
  if (made(0x41, {0xD49}) || made(0x6D, {0xD49})) return arm("Neoverse N2", 2);
  if (made(0x41, {0xD40})) return arm("Neoverse V1", 4);
  if (made(0x41, {0xD4F})) return arm("Neoverse V2", 4);
  if (made(0x46, {0x001})) return arm("A64FX", 2, two_shared);
  if (made(0x61, {0x023, 0x025, 0x029})) return arm("Firestorm", 4);
  if (made(0x61, {0x022, 0x024, 0x028})) return arm("Icestorm", 2);
  return std::nullopt;
}

// A tile multiply of 16 rows issues every 16 cycles.
constexpr double amx_input_bits_per_cycle = 8192;

}  // namespace

std::optional<Microarchitecture> find_microarchitecture(const CpuId& id) {
  if (id.vendor == Vendor::intel && id.family == 6) return find_intel(id);
  if (id.vendor == Vendor::amd) return find_amd(id.family, id.model);
  if (id.vendor == Vendor::arm) return find_arm(id);
  return std::nullopt;
}

std::optional<double> cpu_limit(const Microarchitecture& core, const std::vector<Work>& mix,
                                int register_bits, int used_bits) {
  if (register_bits > 512) return 2 * amx_input_bits_per_cycle / bits(mix.front().type);

  const bool native_wide = register_bits == 512 && core.wide.total > 0;
  const Pipes& pipes = native_wide ? core.wide : core.pipes;
  const int split = native_wide ? 1 : std::max(1, register_bits / core.pipe_bits);
  double multiplies = 0;
  double adds = 0;
  for (const Work& work : mix) {
    const bool covered = work.op == Op::add || work.op == Op::mul || work.op == Op::fma ||
                         (work.type == Type::int8 && core.int8_on_multipliers);
    if (!covered) return std::nullopt;
    (work.op == Op::add ? adds : multiplies) +=
        split * work.elements() * bits(work.type) / used_bits;
  }
  const double cycles =
      std::max({multiplies / pipes.multiply, adds / pipes.add, (multiplies + adds) / pipes.total});
  return rated_operations(mix) / cycles;
}

}  // namespace peakbench::specs
