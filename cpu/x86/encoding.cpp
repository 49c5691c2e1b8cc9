// The x86 side of cpu/isa.h.
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "cpu/isa.h"
#include "cpu/x86/encoder.h"
#include "cpu/x86/instructions.h"

namespace peakbench::cpu {
namespace {

using x86::Encoder;
using x86::Entry;
using x86::Shape;
using x86::vector_register;
using Xbyak::util::eax, Xbyak::util::ecx, Xbyak::util::ptr, Xbyak::util::qword, Xbyak::util::rax,
    Xbyak::util::rcx, Xbyak::util::rdi, Xbyak::util::rdx, Xbyak::util::rip, Xbyak::util::rsi,
    Xbyak::util::rsp, Xbyak::util::xmm15;

constexpr int tile_row_bytes = 64;
constexpr int tile_count = 8;

struct Path {
  std::string_view name;
  int register_bytes;
  std::string_view needs;
};

std::vector<Path> paths(Shape shape) {
  constexpr Path sse{"sse", 16, "SSE2"};
  constexpr Path avx{"avx", 32, "AVX"};
  switch (shape) {
    case Shape::scalar:
      return {{"scalar", 16, "SSE2"}};
    case Shape::packed:
      return {sse, avx, {"avx512", 64, "AVX512F"}};
    case Shape::packed_vex:
      return {sse, avx};
    default:
      return {{"amx", tile_side * tile_row_bytes, "SSE2"}};
  }
}

// Up to Zen 3, sixteen registers leave a mix no chain to spare. Its four pipes then stay full only
// if the instructions come in runs, and a divide takes 3 cycles in six chains but 3.5 in eight.
Layout layout_of(Op op, const Processor& processor) {
  if (processor.id.vendor != specs::Vendor::amd || processor.has("AVX512F")) return {};
  if (op == Op::mul) return {.latency = 3, .in_a_row = 2};
  if (op == Op::fma) return {.in_a_row = 4};
  return op == Op::div ? Layout{.slow_chains = 6} : Layout{};
}

Form form_of(const Entry& entry, const Path& path, const Processor& processor) {
  Form form{.instruction = entry.instruction,
            .path = std::string(path.name),
            .variant = entry.shape == Shape::packed_vex ? "vex" : "",
            .mnemonic = std::string(entry.mnemonic),
            .register_bytes = path.register_bytes,
            .used_bytes = path.register_bytes,
            .registers = 16,
            .layout = layout_of(entry.instruction.op, processor)};
  if (entry.shape == Shape::scalar) form.used_bytes = bits(entry.instruction.type) / 8;
  if (entry.emit_sse != nullptr && !processor.has("AVX")) form.mnemonic.erase(0, 1);
  // The EVEX encoding reaches 16 more registers, at every width.
  if (path.register_bytes == 64 ||
      (processor.has("AVX512VL") && entry.shape != Shape::packed_vex)) {
    form.registers = 32;
  }
  if (entry.shape == Shape::tile) form.registers = tile_count;

  const bool narrow_evex = entry.needs.starts_with("AVX512") && path.register_bytes < 64;
  for (const std::string_view feature : {narrow_evex ? "AVX512VL" : path.needs, entry.needs}) {
    if (!processor.has(feature)) form.missing_feature = feature;
  }
  return form;
}

const Entry& entry_of(const Form& form) {
  for (const Entry& entry : x86::instruction_table()) {
    if (entry.instruction == form.instruction &&
        (entry.shape == Shape::scalar) == (form.path == "scalar") &&
        (entry.shape == Shape::packed_vex) == (form.variant == "vex")) {
      return entry;
    }
  }
  throw std::logic_error("no such x86 instruction");
}

enum class Direction : std::uint8_t { load, store };

void move_registers(Encoder& code, const LoopPlan& plan, bool avx, Direction direction) {
  const int bytes = plan.forms.front().register_bytes;
  const bool tiles = plan.forms.front().instruction.op == Op::mma;
  for (int index = 0; index < std::ssize(plan.registers); ++index) {
    const int offset = index * bytes;
    const Xbyak::Xmm reg = vector_register(bytes, index);
    if (direction == Direction::load) {
      if (tiles)
        code.tileloadd(Xbyak::Tmm(index), ptr[rdi + rcx + offset]);
      else if (avx)
        code.vmovups(reg, ptr[rdi + offset]);
      else
        code.movups(reg, ptr[rdi + offset]);
    } else {
      if (tiles)
        code.tilestored(ptr[rsi + rcx + offset], Xbyak::Tmm(index));
      else if (avx)
        code.vmovups(ptr[rsi + offset], reg);
      else
        code.movups(ptr[rsi + offset], reg);
    }
  }
}

// Palette 1, with every tile at its full size.
void emit_tile_configuration(Encoder& code) {
  std::array<std::uint8_t, 64> configuration{1};
  for (std::size_t tile = 0; tile < tile_count; ++tile) {
    configuration.at(16 + (2 * tile)) = tile_row_bytes;
    configuration.at(48 + tile) = tile_side;
  }
  code.db(configuration.data(), configuration.size());
}

}  // namespace

std::vector<Form> instruction_forms(const Processor& processor) {
  std::vector<Form> forms;
  for (const Entry& entry : x86::instruction_table()) {
    for (const Path& path : paths(entry.shape)) forms.push_back(form_of(entry, path, processor));
  }
  std::ranges::stable_sort(
      forms, {}, [](const Form& form) { return form.path == "scalar" ? 0 : form.register_bytes; });
  return forms;
}

std::vector<std::uint8_t> encode_loop(const LoopPlan& plan, const Processor& processor) {
  const int bytes = plan.forms.front().register_bytes;
  const bool tiles = plan.forms.front().instruction.op == Op::mma;
  const bool avx = processor.has("AVX");
  Encoder code;
  Xbyak::Label configuration;
  Xbyak::Label trip;
  if (tiles) {
    code.ldtilecfg(ptr[rip + configuration]);
    code.mov(ecx, tile_row_bytes);
  }
  move_registers(code, plan, avx, Direction::load);
  // Zen 5 overlaps two square roots, and keeps to the gap with which the first two begin. Some gaps
  // cost a fifth, so all operands must be there at the start.
  if (plan.forms.front().instruction.op == Op::sqrt) code.lfence();
  code.xor_(eax, eax);
  code.align(64);
  code.L(trip);
  for (const Step& step : plan.steps) {
    const Entry& entry = entry_of(plan.forms[step.form]);
    const auto reg = [bytes](int index) { return vector_register(bytes, index); };
    if (avx)
      entry.emit(code, reg(step.acc), reg(step.a), reg(step.b));
    else
      entry.emit_sse(code, reg(step.acc), xmm15, reg(step.b));
  }
  code.inc(rax);
  code.cmp(rax, qword[rdx]);
  code.jb(trip, Encoder::T_NEAR);
  move_registers(code, plan, avx, Direction::store);
  if (tiles) code.tilerelease();
  if (avx) code.vzeroupper();
  code.ret();
  if (tiles) {
    code.align(64);
    code.L(configuration);
    emit_tile_configuration(code);
  }
  return code.bytes();
}

// Chains of immediates would not do: recent Intel cores fold them at renaming.
std::vector<std::uint8_t> encode_probe(Probe probe) {
  Encoder code;
  Xbyak::Label trip;
  code.lea(eax, ptr[rsp + 1]);
  code.imul(eax, eax);
  code.mov(ecx, eax);
  code.align(64);
  code.L(trip);
  for (int i = 0; i < probe_instructions_per_trip; ++i) {
    if (probe == Probe::add_chain) code.add(eax, ecx);
    if (probe == Probe::multiply_chain) code.imul(eax, ecx);
    if (probe == Probe::no_ops) code.nop(4);
  }
  code.dec(rdi);
  code.jnz(trip, Encoder::T_NEAR);
  code.ret();
  return code.bytes();
}

// AMD's time-stamp counter advances only this often.
double timer_tick_seconds() { return 10e-9; }

void relax() { _mm_pause(); }

// Instruction fetch is coherent with stores.
void discard_fetched_code() {}

}  // namespace peakbench::cpu
