#include "counters/x86/decode.h"

#include <Zydis/Zydis.h>

#include <algorithm>
#include <bit>
#include <string_view>

namespace peakbench::counters::x86 {
namespace {

// Mnemonics are matched as text, so those that only a later Zydis knows need no version check.
struct Stem {
  std::string_view text;
  Op op;
  Type type = Type::fp64;
};

// Without the leading v, the operand order or accuracy (231, 14) and the suffix (pd, ss).
constexpr auto vector_stems = std::to_array<Stem>({
    {"add", Op::add},
    {"sub", Op::add},
    {"addsub", Op::add},
    {"hadd", Op::add},
    {"hsub", Op::add},
    {"mul", Op::mul},
    {"div", Op::div},
    {"sqrt", Op::sqrt},
    {"rcp", Op::rcp},
    {"rsqrt", Op::rsqrt},
    {"dp", Op::dot},
    {"fmadd", Op::fma},
    {"fmsub", Op::fma},
    {"fnmadd", Op::fma},
    {"fnmsub", Op::fma},
    {"fmaddsub", Op::fma},
    {"fmsubadd", Op::fma},
});

// Without the leading f or fi, and the r and p that reverse and pop.
constexpr auto x87_stems = std::to_array<Stem>(
    {{"add", Op::add}, {"sub", Op::add}, {"mul", Op::mul}, {"div", Op::div}, {"sqrt", Op::sqrt}});

// The starts of the mnemonics whose inputs are narrower than their results.
constexpr auto widening_stems = std::to_array<Stem>({
    {"vdpbf16ps", Op::dot, Type::bf16},
    {"vpdpb", Op::dot, Type::int8},
    {"tdpbf16ps", Op::mma, Type::bf16},
    {"tdpfp16ps", Op::mma, Type::fp16},
    {"tdpbs", Op::mma, Type::int8},
    {"tdpbu", Op::mma, Type::int8},
});

const Stem* starting(std::span<const Stem> stems, std::string_view text) {
  const auto found =
      std::ranges::find_if(stems, [text](const Stem& stem) { return text.starts_with(stem.text); });
  return found == stems.end() ? nullptr : &*found;
}

std::optional<Type> type_of_suffix(char letter) {
  if (letter == 'd') return Type::fp64;
  if (letter == 's') return Type::fp32;
  return letter == 'h' ? std::optional(Type::fp16) : std::nullopt;
}

int vector_bits(const ZydisDecodedInstruction& instruction) {
  return std::max<int>(128, instruction.avx.vector_length);  // SSE states no length
}

std::optional<Arithmetic> vector_arithmetic(std::string_view mnemonic,
                                            const ZydisDecodedInstruction& instruction) {
  if (mnemonic.size() < 4) return std::nullopt;
  const std::optional<Type> type = type_of_suffix(mnemonic.back());
  const char packing = mnemonic[mnemonic.size() - 2];
  std::string_view text = mnemonic.substr(0, mnemonic.size() - 2);
  text = text.substr(0, text.find_first_of("0123456789"));
  if (text.starts_with('v')) text.remove_prefix(1);
  const auto* stem = std::ranges::find(vector_stems, text, &Stem::text);
  if (stem == vector_stems.end() || !type) return std::nullopt;
  if (packing == 's') return Arithmetic{stem->op, *type, 1, 0};

  const int width = vector_bits(instruction);
  int elements = width / bits(*type);
  if (stem->op == Op::dot) {
    // The immediate's high half picks the products within each 128 bits.
    const unsigned lanes = (1U << (128 / bits(*type))) - 1;
    elements = width / 128 * std::popcount((instruction.raw.imm[0].value.u >> 4) & lanes);
  }
  return Arithmetic{stem->op, *type, elements, width};
}

// Each FP32 or INT32 element of the result takes one product for each element in a row of A.
int tile_products(Type type, std::span<const ZydisDecodedOperand> operands,
                  const TileConfig& tiles) {
  const std::size_t result = operands[0].reg.value - ZYDIS_REGISTER_TMM0;
  const std::size_t a = operands[1].reg.value - ZYDIS_REGISTER_TMM0;
  return tiles.rows[result] * (tiles.row_bytes[result] / 4) * (tiles.row_bytes[a] * 8 / bits(type));
}

std::optional<Arithmetic> arithmetic_of(const ZydisDecodedInstruction& instruction,
                                        std::span<const ZydisDecodedOperand> operands,
                                        const TileConfig& tiles) {
  const std::string_view mnemonic = ZydisMnemonicGetString(instruction.mnemonic);
  if (instruction.meta.category == ZYDIS_CATEGORY_X87_ALU) {
    const Stem* stem = starting(x87_stems, mnemonic.substr(mnemonic.starts_with("fi") ? 2 : 1));
    return stem ? std::optional(Arithmetic{stem->op, stem->type, 1, 0, true}) : std::nullopt;
  }
  const Stem* stem = starting(widening_stems, mnemonic);
  if (stem == nullptr) return vector_arithmetic(mnemonic, instruction);
  if (stem->op == Op::mma) {
    return Arithmetic{stem->op, stem->type, tile_products(stem->type, operands, tiles), 0};
  }
  const int width = vector_bits(instruction);
  return Arithmetic{stem->op, stem->type, width / bits(stem->type), width};
}

}  // namespace

std::optional<Instruction> decode(std::span<const std::uint8_t> code, const TileConfig& tiles) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisDecodedInstruction instruction;
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands;
  const ZyanStatus status =
      ZydisDecoderDecodeFull(&decoder, code.data(), code.size(), &instruction, operands.data());
  if (!ZYAN_SUCCESS(status)) return std::nullopt;
  return Instruction{instruction.length, arithmetic_of(instruction, operands, tiles),
                     instruction.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX ||
                         instruction.meta.category == ZYDIS_CATEGORY_KMASK};
}

}  // namespace peakbench::counters::x86
