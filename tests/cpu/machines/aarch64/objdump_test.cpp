// The A64 loops as GNU objdump reads them, which shares nothing with the encoder.
#include <fmt/format.h>

#include <map>

#include "core/text.h"
#include "tests/cli/program.h"
#include "tests/cpu/loops.h"
#include "tests/cpu/memory/streams.h"

namespace peakbench::cpu {
namespace {

using Words = std::vector<std::string>;  // a mnemonic and its operands

class A64 : public cli::Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    if (!has_tool(objdump)) GTEST_SKIP() << "needs " << objdump;
  }

  // The instructions from the target of the last branch up to that branch.
  [[nodiscard]] std::vector<Words> loop_of(const std::vector<std::uint8_t>& code) const {
    put("code", {code.begin(), code.end()});
    const std::string listing =
        output_of(objdump + " -D -b binary -m aarch64 --no-show-raw-insn code | tail -n +8");
    EXPECT_THAT(listing, testing::Not(testing::HasSubstr("undefined")));
    std::vector<Words> all;
    std::vector<Words> loop;
    for (const std::string& line : split(listing, "\n")) {
      const Words words = split(line, " \t,");
      if (words.at(1).starts_with("b.")) {
        loop.assign(all.begin() + (std::stoi(words.at(2), nullptr, 16) / 4), all.end());
      }
      all.emplace_back(words.begin() + 1, words.end());
    }
    return loop;
  }

  static inline const std::string objdump = "aarch64-linux-gnu-objdump";
  static inline const Processor everything{.features = {"NEON", "FP16", "DotProd", "I8MM", "BF16"}};
};

// The elements of a register as its name tells them, such as "v3.4s" or "d7".
std::pair<int, int> count_and_bits(const std::string& name) {
  const std::map<char, int> widths{{'b', 8}, {'h', 16}, {'s', 32}, {'d', 64}};
  if (!name.starts_with('v')) return {1, widths.at(name.front())};
  return {std::stoi(name.substr(name.find('.') + 1)), widths.at(name.back())};
}

TEST_F(A64, EachArithmeticLoopHoldsItsDeclaredWorkAndLittleElse) {
  const std::map<std::string, std::pair<Op, int>> meanings{
      {"fmla", {Op::fma, 2}},  {"fmadd", {Op::fma, 2}}, {"fmul", {Op::mul, 1}},
      {"fadd", {Op::add, 1}},  {"fdiv", {Op::div, 1}},  {"fsqrt", {Op::sqrt, 1}},
      {"sdot", {Op::dot, 2}},  {"bfdot", {Op::dot, 2}}, {"smmla", {Op::mma, 4}},
      {"bfmmla", {Op::mma, 4}}};
  for (const LoopPlan& plan : every_loop(everything)) {
    SCOPED_TRACE(describe(plan));
    std::map<std::pair<Op, int>, double> found;
    Words others;
    for (const Words& words : loop_of(encode_loop(plan, everything))) {
      if (!meanings.contains(words[0])) {
        others.push_back(words[0]);
      } else if (std::ranges::contains(plan.forms, words[0], &Form::mnemonic)) {
        const auto [op, operations] = meanings.at(words[0]);
        const auto [count, width] = count_and_bits(words.at(2));
        found[{op, width}] += operations * count;
      }
    }
    std::map<std::pair<Op, int>, double> declared;
    for (const Work& work : plan.work()) declared[{work.op, bits(work.type)}] = work.operations;
    EXPECT_EQ(found, declared);
    EXPECT_THAT(others, testing::ElementsAre("add", "ldr", "cmp"));
  }
}

TEST_F(A64, EachStreamMovesItsDeclaredBytesWithTheInstructionsThatItNames) {
  for (const Traffic traffic : all_traffic) {
    // Streams this long are further apart than any offset reaches.
    const StreamPlan plan{stream_path(everything), traffic, {0, 4, 2}, std::size_t{1} << 36};
    SCOPED_TRACE(describe(plan));
    double bytes = 0;
    std::set<std::string> used;
    for (const Words& words : loop_of(encode_stream(plan, everything))) {
      if (words[1].starts_with('q')) bytes += words[0] == "stnp" ? 32 : 16;
      if (words[0] != "mov" && !words[1].starts_with('x')) used.insert(words[0]);
      if (words[0] == "prfm") {
        EXPECT_EQ(words[1], "pldl2keep");
      }
    }
    EXPECT_EQ(bytes, rated_operations(plan.work()));
    EXPECT_THAT(stream_mnemonics(plan, everything), testing::UnorderedElementsAreArray(used));
  }
}

TEST_F(A64, TheProbesAreOneChainOnRegistersAndNoOps) {
  for (const auto& [probe, words] : {std::pair{Probe::add_chain, Words{"add", "w1", "w1", "w2"}},
                                     {Probe::multiply_chain, {"mul", "w1", "w1", "w2"}},
                                     {Probe::no_ops, {"nop"}}}) {
    std::vector<Words> expected(probe_instructions_per_trip, words);
    expected.push_back({"subs", "x0", "x0", "#0x1"});
    EXPECT_EQ(loop_of(encode_probe(probe)), expected);
  }
}

}  // namespace
}  // namespace peakbench::cpu
