#include "cpu/processor.h"

#include <sys/auxv.h>
#include <sys/prctl.h>

#include <cstdint>
#include <utility>

namespace peakbench::cpu {
namespace {

// The bits are the kernel's ABI. An old C library's headers lack the names of the later ones.
bool capable(unsigned long word, int bit) { return ((getauxval(word) >> bit) & 1) != 0; }

// The kernel answers for the register, on the core that the thread is on.
std::uint64_t main_id_register() {
  std::uint64_t midr = 0;
  if (capable(AT_HWCAP, 11)) asm volatile("mrs %0, midr_el1" : "=r"(midr));
  return midr;
}

bool has_wide_sve() {
  return capable(AT_HWCAP, 22) && (prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK) > 16;
}

}  // namespace

Processor identify_processor() {
  Processor processor{.name = "AArch64 CPU", .id = specs::arm_id(main_id_register())};
  for (const auto& [feature, usable] : {
           std::pair{"NEON", capable(AT_HWCAP, 1)},
           {"FP16", capable(AT_HWCAP, 10)},
           {"DotProd", capable(AT_HWCAP, 20)},
           {"I8MM", capable(AT_HWCAP2, 13)},
           {"BF16", capable(AT_HWCAP2, 14)},
           {"wide SVE", has_wide_sve()},
       }) {
    if (usable) processor.features.insert(feature);
  }
  return processor;
}

}  // namespace peakbench::cpu
