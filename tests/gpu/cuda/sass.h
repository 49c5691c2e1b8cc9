// Reads the built kernels' machine code through cuobjdump.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "gpu/kernels/launch.h"

namespace peakbench::gpu {

struct SassInstruction {
  int address = 0;
  std::string opcode;  // with its modifiers, such as HMMA.16816.F32
  int branch_target = -1;
};

using Opcodes = std::map<std::string, int>;

class Sass {
 public:
  explicit Sass(int capability);

  [[nodiscard]] bool empty() const { return functions_.empty(); }

  // The opcodes of each loop of a kernel.
  [[nodiscard]] std::vector<Opcodes> loops(const Entry& entry) const;

 private:
  std::map<std::string, std::vector<SassInstruction>> functions_;  // by demangled name
};

}  // namespace peakbench::gpu
