#include "cpu/processor.h"

#include <sys/syscall.h>
#include <unistd.h>
#include <xbyak/xbyak_util.h>

#include <array>
#include <cstring>
#include <utility>

namespace peakbench::cpu {
namespace {

using Xbyak::util::Cpu;

std::array<std::uint32_t, 4> cpuid(std::uint32_t leaf) {
  std::array<std::uint32_t, 4> registers{};
  Cpu::getCpuidEx(leaf, 0, registers.data());
  return registers;
}

std::string brand() {
  constexpr std::uint32_t first_leaf = 0x80000002;
  std::array<char, 49> text{};
  if (cpuid(0x80000000)[0] >= first_leaf + 2) {
    for (std::size_t i = 0; i < 3; ++i) {
      std::memcpy(&text.at(16 * i), cpuid(first_leaf + static_cast<std::uint32_t>(i)).data(), 16);
    }
  }
  std::string name;
  for (const char letter : std::string_view(text.data())) {
    if (letter != ' ' || !(name.empty() || name.ends_with(' '))) name += letter;
  }
  if (name.ends_with(' ')) name.pop_back();
  return name.empty() ? "x86-64 CPU" : name;
}

// QEMU's and Rosetta's own marks. Rosetta computes in hardware, so only its name gives it away.
bool announces_emulation(const Processor& processor) {
  constexpr std::string_view qemu = "TCGTCGTCGTCG";
  return processor.name.starts_with("VirtualApple") ||
         (processor.virtualized &&
          std::memcmp(&cpuid(0x40000000)[1], qemu.data(), qemu.size()) == 0);
}

// CPUID alone is not enough: the kernel must save the tiles, and each process must ask for them.
bool tiles_permitted(const Cpu& cpu) {
  constexpr std::uint64_t tile_state = 3U << 17;
  constexpr int request_permission = 0x1023;
  constexpr int tile_data = 18;
  return cpu.has(Cpu::tAMX_TILE) && cpu.has(Cpu::tOSXSAVE) &&
         (Cpu::getXfeature() & tile_state) == tile_state &&
         syscall(SYS_arch_prctl, request_permission, tile_data) == 0;
}

}  // namespace

Processor identify_processor() {
  const Cpu cpu;
  Processor processor{.name = brand(),
                      .id = {.family = cpu.displayFamily, .model = cpu.displayModel},
                      .virtualized = (cpuid(1)[2] >> 31) != 0};
  processor.emulated = announces_emulation(processor);
  if (cpu.has(Cpu::tINTEL)) processor.id.vendor = specs::Vendor::intel;
  if (cpu.has(Cpu::tAMD)) processor.id.vendor = specs::Vendor::amd;

  const bool avx = cpu.has(Cpu::tAVX);
  const bool avx512 = avx && cpu.has(Cpu::tAVX512F);
  const bool tiles = tiles_permitted(cpu);
  for (const auto& [feature, usable] : {
           std::pair{"SSE2", true},
           {"AVX", avx},
           {"AVX2", avx && cpu.has(Cpu::tAVX2)},
           {"FMA", avx && cpu.has(Cpu::tFMA)},
           {"AVX-VNNI", avx && cpu.has(Cpu::tAVX_VNNI)},
           {"AVX512F", avx512},
           {"AVX512VL", avx512 && cpu.has(Cpu::tAVX512VL)},
           {"AVX512-VNNI", avx512 && cpu.has(Cpu::tAVX512_VNNI)},
           {"AVX512-BF16", avx512 && cpu.has(Cpu::tAVX512_BF16)},
           {"AVX512-FP16", avx512 && cpu.has(Cpu::tAVX512_FP16)},
           {"AMX-INT8", tiles && cpu.has(Cpu::tAMX_INT8)},
           {"AMX-BF16", tiles && cpu.has(Cpu::tAMX_BF16)},
           {"AMX-FP16", tiles && cpu.has(Cpu::tAMX_FP16)},
       }) {
    if (usable) processor.features.insert(feature);
  }
  return processor;
}

}  // namespace peakbench::cpu
