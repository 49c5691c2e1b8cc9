// Decodes every x86 loop with Zydis, which shares nothing with the emitter.
#include <gtest/gtest.h>

#if defined(PEAKBENCH_HAS_ZYDIS) && defined(__x86_64__)
#include <Zydis/Zydis.h>

#include <map>
#include <set>
#include <span>

#include "tests/cpu/loops.h"

namespace peakbench::cpu {
namespace {

struct Decoded {
  std::size_t offset = 0;
  ZydisDecodedInstruction instruction{};
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands{};
};

// The instructions from the target of the first branch up to that branch.
std::vector<Decoded> decode_loop(std::span<const std::uint8_t> code) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  std::vector<Decoded> all;
  for (std::size_t offset = 0; offset < code.size();) {
    Decoded& next = all.emplace_back(Decoded{offset});
    if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, &code[offset], code.size() - offset,
                                             &next.instruction, next.operands.data())))
      break;
    offset += next.instruction.length;
    if (next.instruction.meta.category == ZYDIS_CATEGORY_COND_BR) {
      const std::size_t target = offset + next.operands[0].imm.value.s;
      std::erase_if(all, [&](const Decoded& earlier) { return earlier.offset < target; });
      return all;
    }
  }
  return {};
}

// Operations in one instruction, from its mnemonic and its width alone.
double operations_of(const std::string& mnemonic, int register_bits) {
  if (mnemonic.starts_with("tdp")) return 2 * 16 * 16 * (mnemonic == "tdpbssd" ? 64 : 32);
  if (mnemonic == "vpdpbusd") return 2 * register_bits / 8.0;
  if (mnemonic == "vdpbf16ps") return 2 * register_bits / 16.0;
  const std::map<char, double> element_bits{{'d', 64}, {'s', 32}, {'h', 16}};
  const bool packed = mnemonic[mnemonic.size() - 2] == 'p';
  return (packed ? register_bits / element_bits.at(mnemonic.back()) : 1) *
         (mnemonic.starts_with("vfm") ? 2 : 1);
}

testing::AssertionResult holds_declared_work(const LoopPlan& plan,
                                             std::span<const std::uint8_t> code) {
  const std::vector<Decoded> loop = decode_loop(code);
  std::map<std::string, double> operations;
  std::size_t others = loop.size();
  for (const auto& [offset, instruction, operands] : loop) {
    const std::string mnemonic = ZydisMnemonicGetString(instruction.mnemonic);
    for (const auto& operand : std::span(operands).first(instruction.operand_count_visible)) {
      // The trip limit is the only memory that a loop may touch.
      if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && mnemonic != "cmp")
        return testing::AssertionFailure() << "a spill";
    }
    if (!std::ranges::contains(plan.forms, mnemonic, &Form::mnemonic)) continue;
    operations[mnemonic] += operations_of(
        mnemonic, ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, operands[0].reg.value));
    --others;
  }
  const std::vector<Work> work = plan.work();
  for (std::size_t i = 0; i < work.size(); ++i) {
    if (const double found = operations[plan.forms[i].mnemonic]; found != work[i].operations) {
      return testing::AssertionFailure() << found << " operations of " << work[i].operations;
    }
  }
  const Form& form = plan.forms.front();
  std::size_t helpers_per_step = form.instruction.op == Op::sqrt ? 1 : 0;
  if (form.mnemonic.starts_with("div")) helpers_per_step = 2;
  if (others != 3 + (helpers_per_step * plan.steps.size()))
    return testing::AssertionFailure() << others << " other instructions";
  return testing::AssertionSuccess();
}

Processor with_everything() {
  return {.features = {"SSE2", "AVX", "AVX2", "FMA", "AVX-VNNI", "AVX512F", "AVX512VL",
                       "AVX512-VNNI", "AVX512-BF16", "AVX512-FP16", "AMX-INT8", "AMX-BF16"}};
}

Processor zen3() {
  return {.id = {specs::Vendor::amd, 0x19, 1}, .features = {"SSE2", "AVX", "FMA"}};
}

TEST(LoopLayout, Zen3GetsItsMixesInRunsWithAChainForEveryCycleOfEveryPipe) {
  const auto form = [](Op op) { return find_form(zen3(), {op, Type::fp64}, 32); };
  for (const auto& [op, chains, run] : {std::tuple{Op::mul, 6U, 2U}, {Op::fma, 8U, 4U}}) {
    const LoopPlan plan = plan_throughput({{form(op)}, {form(Op::add)}});
    std::array<std::set<int>, 2> accumulators;
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
      ASSERT_EQ(plan.steps[i].form, i / run % 2);
      accumulators.at(i / run % 2).insert(plan.steps[i].acc);
    }
    EXPECT_EQ(accumulators[0].size(), chains);
    EXPECT_EQ(accumulators[1].size(), 6);
  }
}

TEST(Disassembly, EveryLoopHoldsItsDeclaredInstructionsAndNoSpill) {
  for (const Processor& processor : {with_everything(), zen3(), Processor{.features = {"SSE2"}},
                                     Processor{.features = {"SSE2", "AVX"}},
                                     Processor{.features = {"SSE2", "AVX", "FMA", "AVX-VNNI"}},
                                     Processor{.features = {"SSE2", "AVX", "FMA", "AVX512F"}}}) {
    const std::vector<LoopPlan> plans = every_loop(processor);
    ASSERT_GE(plans.size(), 20U);
    for (const LoopPlan& plan : plans)
      EXPECT_TRUE(holds_declared_work(plan, encode_loop(plan, processor))) << describe(plan);
  }
}

// Zydis 4.0 predates AMX-FP16. Intel's manual gives it the encoding of AMX-BF16 with the prefix
// field F2 in place of F3.
TEST(Disassembly, AmxFp16DiffersFromBf16InItsPrefixAlone) {
  const Processor processor{.features = {"SSE2", "AVX", "AMX-BF16", "AMX-FP16"}};
  std::map<std::string, LoopPlan> plans;
  for (const LoopPlan& plan : every_loop(processor)) plans[plan.forms.front().mnemonic] = plan;
  std::vector<std::uint8_t> expected = encode_loop(plans.at("tdpbf16ps"), processor);
  for (const Decoded& decoded : decode_loop(expected)) {
    if (decoded.instruction.mnemonic == ZYDIS_MNEMONIC_TDPBF16PS) expected[decoded.offset + 2] |= 1;
  }
  EXPECT_EQ(encode_loop(plans.at("tdpfp16ps"), processor), expected);
  EXPECT_EQ(rated_operations(plans.at("tdpfp16ps").work()),
            rated_operations(plans.at("tdpbf16ps").work()));
}

TEST(Disassembly, ALoopThatLacksAnInstructionIsCaught) {
  for (const LoopPlan& plan : every_loop(with_everything())) {
    LoopPlan shortened = plan;
    shortened.steps.pop_back();
    EXPECT_FALSE(holds_declared_work(plan, encode_loop(shortened, with_everything())))
        << describe(plan);
  }
}

TEST(Disassembly, LoopsUseOnlyTheEncodingsThatTheProcessorHas) {
  const auto encodings = [](const Processor& processor, std::string_view variant) {
    std::set<int> found;
    for (const LoopPlan& plan : every_loop(processor)) {
      if (plan.forms.front().variant != variant) continue;
      for (const Decoded& decoded : decode_loop(encode_loop(plan, processor)))
        found.insert(decoded.instruction.encoding);
    }
    return found;
  };
  const std::set<int> up_to_vex{ZYDIS_INSTRUCTION_ENCODING_LEGACY, ZYDIS_INSTRUCTION_ENCODING_VEX};
  EXPECT_EQ(encodings({.features = {"SSE2"}}, ""),
            std::set<int>{ZYDIS_INSTRUCTION_ENCODING_LEGACY});
  EXPECT_EQ(encodings({.features = {"SSE2", "AVX", "FMA"}}, ""), up_to_vex);
  EXPECT_EQ(encodings(with_everything(), "vex"), up_to_vex);
}

TEST(Disassembly, ATileMultiplyNamesThreeDifferentTiles) {
  int multiplies = 0;
  for (const LoopPlan& plan : every_loop(with_everything())) {
    if (plan.forms.front().path != "amx") continue;
    EXPECT_LE(plan.registers.size(), 8U);
    for (const Step& step : plan.steps) {
      EXPECT_EQ((std::set{step.acc, step.a, step.b}).size(), 3U);
      ++multiplies;
    }
  }
  EXPECT_GT(multiplies, 0);
}

}  // namespace
}  // namespace peakbench::cpu
#else
TEST(Disassembly, EveryLoopHoldsItsDeclaredInstructionsAndNoSpill) {
  GTEST_SKIP() << "needs x86 and Zydis";
}
#endif
