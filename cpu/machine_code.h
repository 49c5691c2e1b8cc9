// Generated code in executable memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace peakbench::cpu {

// The pages are never writable and executable at once.
class MachineCode {
 public:
  // Throws Unavailable where the system forbids generated code.
  explicit MachineCode(std::span<const std::uint8_t> code);
  ~MachineCode();
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;

  template <class Function>
  [[nodiscard]] Function* entry() const {
    return reinterpret_cast<Function*>(pages_);
  }

 private:
  void* pages_;
  std::size_t bytes_;
};

}  // namespace peakbench::cpu
