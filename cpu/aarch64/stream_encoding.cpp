// The AArch64 encoding of streaming loops.
#include <algorithm>
#include <cstddef>
#include <functional>

#include "cpu/aarch64/encoder.h"
#include "cpu/isa.h"

namespace peakbench::cpu {
namespace {

using aarch64::Condition;
using aarch64::Encoder;
using aarch64::V;
using aarch64::X;
using Action = StreamStep::Action;

constexpr std::size_t vector_bytes = 16;
constexpr std::size_t chains = 16;  // four pipes of four cycles
constexpr V factor{chains};
constexpr V addend{chains + 1};
constexpr V loaded{chains + 2};

constexpr X state{0};
constexpr X limit{1};
constexpr X trips{2};
constexpr X pass_end{3};
constexpr X pass_bytes{4};
constexpr X body_bytes{5};
constexpr X bodies_left{6};
constexpr X spins_left{7};
constexpr X scratch{8};

// Offsets reach only a few pages, so each of up to 12 streams has a pointer. The first is the
// cursor's address. x18 belongs to the platform.
X pointer(std::size_t stream) { return static_cast<X>(stream < 8 ? 10 + stream : 11 + stream); }

std::size_t saved(std::size_t chain) {
  return offsetof(StreamState, chains) + (chain * sizeof(StreamState::Vector));
}

class StreamEncoder {
 public:
  explicit StreamEncoder(const StreamPlan& plan)
      : plan_(plan), streams_(plan.traffic.arrays() * plan.tactic.streams) {}

  std::vector<std::uint8_t> encode() {
    code_.enter();
    take_up_state();
    const Encoder::Label trip = code_.aligned_label();
    repeat(bodies_left, plan_.bodies_per_trip(), [&] {
      for (const StreamStep& step : plan_.steps()) emit(step);
      for (std::size_t i = 0; i < streams_; ++i) code_.add(pointer(i), pointer(i), body_bytes);
    });
    // A branch at the end of each pass would be mispredicted.
    code_.cmp(pointer(0), pass_end);
    code_.csel(scratch, pass_bytes, X::zero, Condition::equal);
    for (std::size_t i = 0; i < streams_; ++i) code_.sub(pointer(i), pointer(i), scratch);
    code_.end_trip(trip, trips, limit, scratch);

    // The time must include the stores that are still in the core's buffers.
    if (plan_.traffic.stores()) code_.dsb();
    put_back_state();
    code_.mov(X{0}, trips);
    code_.leave();
    return code_.bytes();
  }

 private:
  void take_up_state() {
    for (std::size_t i = 0; i < chains; ++i) code_.ldr(static_cast<V>(i), state, saved(i));
    code_.ldr(factor, state, offsetof(StreamState, factor));
    code_.ldr(addend, state, offsetof(StreamState, addend));
    code_.mov(trips, 0);
    code_.mov(pass_bytes, plan_.stream_bytes());
    code_.mov(body_bytes, plan_.advance_bytes() / plan_.bodies_per_trip());
    code_.ldr(scratch, state, offsetof(StreamState, memory));
    code_.add(pass_end, scratch, pass_bytes);
    code_.ldr(pointer(0), state, offsetof(StreamState, cursor));
    code_.add(pointer(0), pointer(0), scratch);
    for (std::size_t i = 1; i < streams_; ++i) code_.add(pointer(i), pointer(i - 1), pass_bytes);
  }

  void put_back_state() {
    code_.ldr(scratch, state, offsetof(StreamState, memory));
    code_.sub(scratch, pointer(0), scratch);
    code_.str(scratch, state, offsetof(StreamState, cursor));
    for (std::size_t i = 0; i < chains; ++i) code_.str(static_cast<V>(i), state, saved(i));
  }

  void repeat(X counter, std::size_t times, const std::function<void()>& body) {
    if (times > 1) code_.mov(counter, times);
    const Encoder::Label again = code_.here();
    body();
    if (times == 1) return;
    code_.subs(counter, counter, 1);
    code_.branch_back(Condition::not_equal, again);
  }

  // The only non-temporal store takes two registers, so each odd chain's store does both.
  void bypass(std::size_t chain, X base, std::size_t offset) {
    if (chain % 2 == 0) return;
    offset -= vector_bytes;
    if (offset >= Encoder::pair_reach) {
      code_.mov(scratch, offset);
      code_.add(scratch, base, scratch);
      base = scratch;
      offset = 0;
    }
    code_.stnp(static_cast<V>(chain - 1), static_cast<V>(chain), base, offset);
  }

  void spin() {
    repeat(spins_left, plan_.spins(), [&] {
      for (std::size_t i = 0; i < chains; ++i) code_.fmla_2d(static_cast<V>(i), factor, addend);
    });
  }

  void emit(const StreamStep& step) {
    // A prefetch may look past the last stream.
    const std::size_t stream = std::min(step.offset / plan_.stream_bytes(), streams_ - 1);
    const X base = pointer(stream);
    const std::size_t offset = step.offset - (stream * plan_.stream_bytes());
    const auto x = static_cast<V>(step.chain);
    switch (step.action) {
      case Action::load:
        code_.ldr(x, base, offset);
        break;
      case Action::fold:
        code_.ldr(loaded, base, offset);
        code_.eor(x, x, loaded);
        break;
      case Action::multiply_add:
        code_.ldr(loaded, base, offset);
        code_.fmla_2d(loaded, x, factor);
        code_.mov(x, loaded);
        break;
      case Action::store:
        plan_.traffic.non_temporal ? bypass(step.chain, base, offset) : code_.str(x, base, offset);
        break;
      case Action::prefetch:
        code_.prfm(plan_.tactic.prefetch_level, base, offset);
        break;
      case Action::spin:
        spin();
        break;
    }
  }

  const StreamPlan& plan_;
  std::size_t streams_;
  Encoder code_;
};

}  // namespace

StreamPath stream_path(const Processor& /*processor*/) {
  return {.name = "neon",
          .vector_bytes = vector_bytes,
          .chains = chains,
          .fused = true,
          .accumulates = true};
}

std::vector<std::uint8_t> encode_stream(const StreamPlan& plan, const Processor& /*processor*/) {
  return StreamEncoder(plan).encode();
}

std::vector<std::string> stream_mnemonics(const StreamPlan& plan, const Processor& /*processor*/) {
  const Traffic traffic = plan.traffic;
  const bool sweep = plan.fmas_per_element > 0;
  std::vector<std::string> used;
  if (plan.tactic.prefetch_level > 0 && (traffic.sources() > 0 || !traffic.non_temporal)) {
    used.emplace_back("prfm");
  }
  if (traffic.sources() > 0) used.emplace_back("ldr");
  if (!traffic.stores() && !sweep) used.emplace_back("eor");
  if (traffic.sources() > 1 || sweep) used.emplace_back("fmla");
  if (traffic.stores()) used.emplace_back(traffic.non_temporal ? "stnp" : "str");
  return used;
}

}  // namespace peakbench::cpu
