// The x86 encoding of streaming loops.
#include <array>
#include <cstddef>
#include <functional>

#include "core/add_once.h"
#include "cpu/isa.h"
#include "cpu/x86/encoder.h"

namespace peakbench::cpu {
namespace {

using Action = StreamStep::Action;
using Xbyak::Address;
using Xbyak::Xmm;
using Xbyak::util::eax, Xbyak::util::ecx, Xbyak::util::r11d, Xbyak::util::ptr, Xbyak::util::qword;
using Xbyak::util::r8, Xbyak::util::r9, Xbyak::util::r10, Xbyak::util::rdi, Xbyak::util::rsi;
using Xbyak::util::rax, Xbyak::util::rbp, Xbyak::util::rbx, Xbyak::util::rdx;

// rdi is the state, rsi the limit, rdx the cursor's address and rax the trips done.
class StreamEncoder {
 public:
  StreamEncoder(const StreamPlan& plan, const Processor& processor)
      : plan_(plan),
        avx_(plan.path.vector_bytes > 16),
        avx2_(processor.has("AVX2")),
        factor_(reg(plan.path.chains)),
        addend_(reg(plan.path.chains + 1)) {}

  std::vector<std::uint8_t> encode() {
    const Address memory = qword[rdi + offsetof(StreamState, memory)];
    const Address cursor = qword[rdi + offsetof(StreamState, cursor)];
    for (std::size_t chain = 0; chain < plan_.path.chains; ++chain) load(reg(chain), saved(chain));
    load(factor_, ptr[rdi + offsetof(StreamState, factor)]);
    load(addend_, ptr[rdi + offsetof(StreamState, addend)]);
    code_.push(rbx);
    code_.push(rbp);
    code_.mov(rbx, memory);
    code_.mov(rbp, plan_.stream_bytes());
    code_.add(rbp, rbx);
    code_.mov(rdx, cursor);
    code_.add(rdx, rbx);
    code_.xor_(eax, eax);

    Xbyak::Label trip;
    code_.align(64);
    code_.L(trip);
    emit_bodies();
    // A branch at the end of each pass would be mispredicted, which L1 is fast enough to show.
    code_.cmp(rdx, rbp);
    code_.cmove(rdx, rbx);
    code_.inc(rax);
    code_.cmp(rax, qword[rsi]);
    code_.jb(trip, Xbyak::CodeGenerator::T_NEAR);

    // The time must include the stores that are still in the core's buffers.
    if (plan_.traffic.stores()) code_.mfence();
    code_.sub(rdx, rbx);
    code_.mov(cursor, rdx);
    code_.pop(rbp);
    code_.pop(rbx);
    for (std::size_t chain = 0; chain < plan_.path.chains; ++chain) store(saved(chain), reg(chain));
    if (avx_) code_.vzeroupper();
    code_.ret();
    return code_.bytes();
  }

 private:
  [[nodiscard]] Xmm reg(std::size_t index) const {
    return x86::vector_register(static_cast<int>(plan_.path.vector_bytes), static_cast<int>(index));
  }

  static Address saved(std::size_t chain) {
    return ptr[rdi + offsetof(StreamState, chains) + (chain * sizeof(StreamState::Vector))];
  }

  // Streams may be further apart than a displacement reaches, and an index register would split
  // each instruction in two on Intel. So distant ones get a pointer, from a few that take turns.
  Address at(std::size_t offset) {
    constexpr std::size_t reach = 1U << 30;
    if (offset < reach) return ptr[rdx + offset];
    const std::array pointers{r8, r9, r10};
    const std::size_t base = offset / reach * reach;
    const std::size_t slot = offset / reach % pointers.size();
    if (bases_.at(slot) != base) {
      bases_.at(slot) = base;
      code_.mov(pointers.at(slot), base);
      code_.add(pointers.at(slot), rdx);
    }
    return ptr[pointers.at(slot) + (offset - base)];
  }

  void load(const Xmm& x, const Address& m) { avx_ ? code_.vmovapd(x, m) : code_.movapd(x, m); }
  void store(const Address& m, const Xmm& x) { avx_ ? code_.vmovapd(m, x) : code_.movapd(m, x); }
  void bypass(const Address& m, const Xmm& x) { avx_ ? code_.vmovntpd(m, x) : code_.movntpd(m, x); }

  // Before Skylake the floating-point form has one port, and the integer form three.
  void fold(const Xmm& x, const Address& m) {
    constexpr std::uint8_t exclusive_or_of_three = 0x96;
    if (plan_.path.folds_pairs) {
      code_.vpternlogq(x, reg(x.getIdx() - 1), m, exclusive_or_of_three);
    } else if (avx_) {
      avx2_ ? code_.vpxor(x, x, m) : code_.vxorpd(x, x, m);
    } else {
      code_.pxor(x, m);
    }
  }

  void multiply_add(const Xmm& x, const Xbyak::Operand& term) {
    if (plan_.path.fused) {
      code_.vfmadd213pd(x, factor_, term);
    } else if (avx_) {
      code_.vmulpd(x, x, factor_);
      code_.vaddpd(x, x, term);
    } else {
      code_.mulpd(x, factor_);
      code_.addpd(x, term);
    }
  }

  void repeat(const Xbyak::Reg32& counter, std::size_t times, const std::function<void()>& body) {
    Xbyak::Label again;
    if (times > 1) code_.mov(counter, times);
    code_.L(again);
    body();
    if (times == 1) return;
    code_.dec(counter);
    code_.jnz(again, Xbyak::CodeGenerator::T_NEAR);
  }

  // On Intel the loop's branch shares a port with the FMAs, so it comes only every few spins.
  void spin() {
    constexpr std::size_t unrolled = 8;
    const auto emit_spins = [&](std::size_t spins) {
      for (std::size_t i = 0; i < spins * plan_.path.chains; ++i) {
        multiply_add(reg(i % plan_.path.chains), addend_);
      }
    };
    if (plan_.spins() >= unrolled) {
      repeat(ecx, plan_.spins() / unrolled, [&] { emit_spins(unrolled); });
    }
    emit_spins(plan_.spins() % unrolled);
  }

  void emit(const StreamStep& step) {
    const Xmm x = reg(step.chain);
    const Address m = at(step.offset);
    switch (step.action) {
      case Action::load:
        load(x, m);
        break;
      case Action::fold:
        fold(x, m);
        break;
      case Action::multiply_add:
        multiply_add(x, m);
        break;
      case Action::store:
        plan_.traffic.non_temporal ? bypass(m, x) : store(m, x);
        break;
      case Action::prefetch:
        plan_.tactic.prefetch_level > 1 ? code_.prefetcht1(m) : code_.prefetcht0(m);
        break;
      case Action::spin:
        spin();
        break;
    }
  }

  void emit_bodies() {
    repeat(r11d, plan_.bodies_per_trip(), [&] {
      for (const StreamStep& step : plan_.steps()) emit(step);
      code_.add(rdx, static_cast<std::uint32_t>(plan_.advance_bytes() / plan_.bodies_per_trip()));
    });
  }

  const StreamPlan& plan_;
  bool avx_;
  bool avx2_;
  Xmm factor_;
  Xmm addend_;
  std::array<std::size_t, 3> bases_{};  // the offset that each pointer holds
  x86::Encoder code_;
};

std::string fold_mnemonic(std::size_t vector_bytes, const Processor& processor) {
  if (vector_bytes == 64) return "vpternlogq";
  if (vector_bytes == 16) return "pxor";
  return processor.has("AVX2") ? "vpxor" : "vxorpd";
}

}  // namespace

// Two FMA pipes of five cycles need ten chains.
StreamPath stream_path(const Processor& processor) {
  constexpr std::size_t chains = 12;
  if (processor.has("AVX512F")) {
    return {
        .name = "avx512", .vector_bytes = 64, .chains = chains, .fused = true, .folds_pairs = true};
  }
  if (processor.has("AVX")) return {"avx", 32, chains, processor.has("FMA")};
  return {"sse", 16, chains, false};
}

std::vector<std::uint8_t> encode_stream(const StreamPlan& plan, const Processor& processor) {
  return StreamEncoder(plan, processor).encode();
}

std::vector<std::string> stream_mnemonics(const StreamPlan& plan, const Processor& processor) {
  const std::size_t bytes = plan.path.vector_bytes;
  const std::string prefix = bytes > 16 ? "v" : "";
  std::vector<std::string> used;
  const auto add = [&](const std::string& mnemonic) { add_once(used, mnemonic); };
  for (const StreamStep& step : plan.steps()) {
    if (step.action == Action::prefetch) {
      add(plan.tactic.prefetch_level > 1 ? "prefetcht1" : "prefetcht0");
    } else if (step.action == Action::fold) {
      add(fold_mnemonic(bytes, processor));
    } else if (step.action == Action::load || step.action == Action::store) {
      const bool bypass = step.action == Action::store && plan.traffic.non_temporal;
      add(prefix + (bypass ? "movntpd" : "movapd"));
    } else if (plan.path.fused) {
      add("vfmadd213pd");
    } else {
      add(prefix + "mulpd");
      add(prefix + "addpd");
    }
  }
  return used;
}

}  // namespace peakbench::cpu
