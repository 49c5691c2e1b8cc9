// What the x86 encodings share.
#pragma once

#include <xbyak/xbyak.h>

#include <cstdint>
#include <vector>

namespace peakbench::cpu::x86 {

inline Xbyak::Xmm vector_register(int bytes, int index) {
  if (bytes == 64) return Xbyak::Zmm(index);
  if (bytes == 32) return Xbyak::Ymm(index);
  return Xbyak::Xmm(index);
}

class Encoder : public Xbyak::CodeGenerator {
 public:
  Encoder() : Xbyak::CodeGenerator(65536, Xbyak::DontSetProtectRWE) {}

  [[nodiscard]] std::vector<std::uint8_t> bytes() const {
    return {getCode(), getCode() + getSize()};
  }
};

}  // namespace peakbench::cpu::x86
