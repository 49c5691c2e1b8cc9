// An assembler for the few A64 instructions that the loops need.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace peakbench::cpu::aarch64 {

// General and vector registers, by number.
enum class X : std::uint8_t { zero = 31, sp = 31 };
enum class V : std::uint8_t {};

enum class Condition : std::uint8_t { equal = 0, not_equal = 1, lower = 3 };

// An immediate that does not fit its field throws std::logic_error.
class Encoder {
 public:
  // Where the next instruction goes.
  using Label = std::size_t;
  [[nodiscard]] Label here() const { return words_.size(); }
  Label aligned_label();

  // Any instruction with its registers in the usual fields: Rd, Rn, Rm, and Ra or Rt2.
  template <class D, class N = D, class M = D, class A = D>
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): an unused field is zero.
  void emit(std::uint32_t opcode, D d, N n = {}, M m = {}, A a = {}) {
    const auto field = [](auto reg, int shift) { return static_cast<std::uint32_t>(reg) << shift; };
    words_.push_back(opcode | field(d, 0) | field(n, 5) | field(a, 10) | field(m, 16));
  }

  void ldr(X t, X base, std::size_t offset) { emit(0xF9400000 | scaled(offset, 8), t, base); }
  void str(X t, X base, std::size_t offset) { emit(0xF9000000 | scaled(offset, 8), t, base); }
  void ldr(V t, X base, std::size_t offset) { emit(0x3DC00000 | scaled(offset, 16), t, base); }
  void str(V t, X base, std::size_t offset) { emit(0x3D800000 | scaled(offset, 16), t, base); }
  void prfm(int cache_level, X base, std::size_t offset) {
    emit(0xF9800000 | scaled(offset, 8), 2 * (cache_level - 1), base);
  }
  static constexpr std::size_t pair_reach = 1024;
  void stnp(V first, V second, X base, std::size_t offset);

  void mov(X d, std::uint64_t value);
  void mov(X d, X m) { emit(0xAA000000, d, X::zero, m); }
  void add(X d, X n, X m) { emit(0x8B000000, d, n, m); }
  void sub(X d, X n, X m) { emit(0xCB000000, d, n, m); }
  void add(X d, X n, std::size_t value) { emit(0x91000000 | scaled(value, 1), d, n); }
  void sub(X d, X n, std::size_t value) { emit(0xD1000000 | scaled(value, 1), d, n); }
  void subs(X d, X n, std::size_t value) { emit(0xF1000000 | scaled(value, 1), d, n); }
  void cmp(X n, X m) { emit(0xEB000000, X::zero, n, m); }
  void csel(X d, X n, X m, Condition condition) {
    emit(0x9A800000 | (static_cast<std::uint32_t>(condition) << 12), d, n, m);
  }
  void add_32(X d, X n, X m) { emit(0x0B000000, d, n, m); }
  void mul_32(X d, X n, X m) { emit(0x1B000000, d, n, m, X::zero); }

  void mov(V d, V n) { emit(0x4EA01C00, d, n, n); }
  void eor(V d, V n, V m) { emit(0x6E201C00, d, n, m); }
  void fmla_2d(V d, V n, V m) { emit(0x4E60CC00, d, n, m); }

  void nop() { words_.push_back(0xD503201F); }
  void dsb() { words_.push_back(0xD5033B9F); }
  void ret() { words_.push_back(0xD65F03C0); }
  void branch_back(Condition condition, Label target);

  // A function that keeps what the calling convention asks of it: v8 to v15, and x19 to x22. It
  // must leave the higher general registers alone.
  void enter();
  void leave();

  // Counts a trip, and goes back to `start` while the count is below the limit in memory.
  void end_trip(Label start, X trips, X limit_address, X scratch);

  [[nodiscard]] std::vector<std::uint8_t> bytes() const;

 private:
  // A 12-bit immediate, in units of `unit`, in its place.
  static std::uint32_t scaled(std::size_t value, std::size_t unit);

  std::vector<std::uint32_t> words_;
};

}  // namespace peakbench::cpu::aarch64
