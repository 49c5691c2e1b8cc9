// The x86 streaming loops as an independent decoder reads them.
#include <gtest/gtest.h>

#if defined(PEAKBENCH_HAS_ZYDIS) && defined(__x86_64__)
#include <Zydis/Zydis.h>

#include <array>
#include <map>
#include <set>

#include "tests/cpu/memory/streams.h"

namespace peakbench::cpu {
namespace {

struct Decoded {
  ZydisDecodedInstruction instruction{};
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands{};
  std::int64_t address = 0;
  double times = 0;  // in a trip

  [[nodiscard]] std::string mnemonic() const {
    return ZydisMnemonicGetString(instruction.mnemonic);
  }
};

// The outer loop runs once a trip. An inner one runs as often as the move just before it says.
std::vector<Decoded> decode(const std::vector<std::uint8_t>& code) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  std::vector<Decoded> all;
  for (std::size_t at = 0; at < code.size(); at += all.back().instruction.length) {
    Decoded& next = all.emplace_back(Decoded{.address = static_cast<std::int64_t>(at)});
    if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, &code[at], code.size() - at,
                                             &next.instruction, next.operands.data()))) {
      throw std::runtime_error("not an instruction");
    }
  }
  for (auto jump = all.end(); jump-- != all.begin();) {
    if (jump->instruction.meta.category != ZYDIS_CATEGORY_COND_BR) continue;
    const auto top = std::ranges::find(
        all, jump->address + jump->instruction.length + jump->operands[0].imm.value.s,
        &Decoded::address);
    const bool outer = jump->times == 0;
    const auto count = static_cast<double>((top - 1)->operands[1].imm.value.u);
    for (auto each = top; each <= jump; ++each) each->times = outer ? 1 : each->times * count;
  }
  return all;
}

struct Tally {
  double loaded_bytes = 0;
  double stored_bytes = 0;
  double flops = 0;
  std::set<std::string> mnemonics;  // of the trip's vector instructions and prefetches
};

Tally tally(const std::vector<Decoded>& code) {
  Tally sum;
  for (const Decoded& each : code) {
    const std::string mnemonic = each.mnemonic();
    const double bytes = each.times * each.operands[0].size / 8;
    if (mnemonic.starts_with("prefetch")) sum.mnemonics.insert(mnemonic);
    if (each.times == 0 || each.operands[0].size < 128 || mnemonic.starts_with("prefetch"))
      continue;
    sum.mnemonics.insert(mnemonic);
    if (mnemonic == "vfmadd213pd") sum.flops += bytes / 4;
    if (mnemonic.ends_with("mulpd") || mnemonic.ends_with("addpd")) sum.flops += bytes / 8;
    for (std::size_t i = 0; i < each.instruction.operand_count_visible; ++i) {
      if (each.operands.at(i).type != ZYDIS_OPERAND_TYPE_MEMORY) continue;
      (i == 0 ? sum.stored_bytes : sum.loaded_bytes) += bytes;
    }
  }
  return sum;
}

std::vector<Processor> generations() {
  return {{.features = {"SSE2"}},
          {.features = {"SSE2", "AVX"}},
          {.features = {"SSE2", "AVX", "FMA"}},
          {.features = {"SSE2", "AVX", "FMA", "AVX2"}},
          {.features = {"SSE2", "AVX", "FMA", "AVX2", "AVX512F"}}};
}

void expect_declared_work(const StreamPlan& plan, const Processor& processor) {
  SCOPED_TRACE(describe(plan));
  const Tally found = tally(decode(encode_stream(plan, processor)));
  const std::size_t array_bytes = plan.trip_bytes() / plan.traffic.arrays();
  EXPECT_EQ(found.loaded_bytes, array_bytes * plan.traffic.sources());
  EXPECT_EQ(found.stored_bytes, plan.traffic.stores() ? array_bytes : 0);
  EXPECT_EQ(plan.fmas_per_element > 0 ? found.flops : found.loaded_bytes + found.stored_bytes,
            rated_operations(plan.work()));
  const std::vector<std::string> named = stream_mnemonics(plan, processor);
  EXPECT_EQ(found.mnemonics, std::set(named.begin(), named.end()));
  EXPECT_EQ(found.mnemonics.count("movntpd") + found.mnemonics.count("vmovntpd"),
            plan.traffic.non_temporal ? 1U : 0U);
}

TEST(StreamDisassembly, HoldsTheDeclaredBytesFlopsAndInstructions) {
  for (const Processor& processor : generations()) {
    for (const StreamPlan& plan : every_plan(processor, 1U << 20)) {
      expect_declared_work(plan, processor);
    }
  }
}

TEST(StreamDisassembly, UsesNothingThatTheProcessorLacks) {
  const std::map<ZydisISASet, std::string> needs{
      {ZYDIS_ISA_SET_I86, "SSE2"},          {ZYDIS_ISA_SET_CMOV, "SSE2"},
      {ZYDIS_ISA_SET_FAT_NOP, "SSE2"},      {ZYDIS_ISA_SET_PPRO, "SSE2"},
      {ZYDIS_ISA_SET_SSE_PREFETCH, "SSE2"}, {ZYDIS_ISA_SET_SSE2, "SSE2"},
      {ZYDIS_ISA_SET_AVX, "AVX"},           {ZYDIS_ISA_SET_FMA, "FMA"},
      {ZYDIS_ISA_SET_AVX2, "AVX2"},         {ZYDIS_ISA_SET_AVX512F_512, "AVX512F"}};
  for (const Processor& processor : generations()) {
    for (const StreamPlan& plan : every_plan(processor, 1U << 20)) {
      for (const Decoded& each : decode(encode_stream(plan, processor))) {
        const auto need = needs.find(each.instruction.meta.isa_set);
        ASSERT_TRUE(need != needs.end() && processor.has(need->second))
            << each.mnemonic() << " of " << ZydisISASetGetString(each.instruction.meta.isa_set)
            << " in " << describe(plan);
      }
    }
  }
}

// The offsets from the cursor that the trip's vector instructions reach.
std::multiset<std::uint64_t> offsets_in(const std::vector<Decoded>& code) {
  std::map<ZydisRegister, std::uint64_t> pointers;
  std::multiset<std::uint64_t> offsets;
  for (const Decoded& each : code) {
    if (each.times == 0) continue;
    if (each.mnemonic() == "mov") {
      const ZydisRegister whole =
          ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, each.operands[0].reg.value);
      const std::uint64_t value = each.operands[1].imm.value.u;
      pointers[whole] = each.operands[0].size == 64 ? value : static_cast<std::uint32_t>(value);
    }
    for (const ZydisDecodedOperand& operand : each.operands) {
      if (operand.type != ZYDIS_OPERAND_TYPE_MEMORY || operand.size < 128) continue;
      offsets.insert(pointers[operand.mem.base] +
                     static_cast<std::uint64_t>(operand.mem.disp.value));
    }
  }
  return offsets;
}

TEST(StreamDisassembly, ReachesStreamsThatAreGigabytesApart) {
  for (const Processor& processor : generations()) {
    const StreamPlan plan{stream_path(processor), {Access::triad}, {4, 4}, 9ULL << 30};
    std::multiset<std::uint64_t> planned;
    for (const StreamStep& step : plan.steps()) planned.insert(step.offset);
    EXPECT_EQ(offsets_in(decode(encode_stream(plan, processor))), planned);
  }
}

}  // namespace
}  // namespace peakbench::cpu
#else
TEST(StreamDisassembly, HoldsTheDeclaredBytesFlopsAndInstructions) {
  GTEST_SKIP() << "needs x86-64 and Zydis";
}
#endif
