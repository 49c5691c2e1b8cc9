#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Verify : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    const Result probe = shell("peakbench verify --device cpu --filter 'mul.fp64.*'");
    if (probe.code == 3) GTEST_SKIP() << probe.out;
  }
};

TEST_F(Verify, NamesItsSourceAndItsSavedRunPrintsTheSame) {
  const std::string page = output_of("peakbench verify --device cpu --filter 'mul*' --json a.json");
  EXPECT_THAT(page, HasSubstr("Operations were checked by"));
  EXPECT_THAT(page, ContainsRegex("mul\\+add.fp64.scalar .* exact"));
  EXPECT_EQ(output_of("peakbench report a.json"), page);
  expect_refusal("peakbench compare a.json", "no rates to compare");
}

TEST_F(Verify, TheOptionAddsAColumnToARunAndToACheck) {
  EXPECT_THAT(shell(quick + " --verify").out, ContainsRegex("FLOP/s .* exact"));
  EXPECT_THAT(shell("peakbench check --device cpu --claim fp64=10M --verify").out,
              HasSubstr("exact"));
}

TEST_F(Program, VerifyCannotTellWhenNothingIsCounted) {
  const Result result = shell("peakbench verify --device cpu --filter 'read.*'");
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.err, HasSubstr("no row could be counted"));
}

TEST_F(Program, VerifyRefusesBadUsage) {
  expect_refusal("peakbench verify --source perf", "auto, papi, instructions");
  expect_refusal("peakbench check --from a.json --verify", "cannot go with --from");
}

TEST_F(Program, GbenchTakesGoogleBenchmarksFlags) {
  const Result result = shell(
      "peakbench gbench --device cpu --benchmark_filter=mul.fp64.scalar/core "
      "--benchmark_min_time=0.01 --benchmark_format=json");
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr(R"("name": "cpu/mul.fp64.scalar/core/real_time")"));
  EXPECT_THAT(result.out, HasSubstr(R"("FLOP/s": )"));
}

TEST_F(Program, GbenchRefusesBadFlags) {
  expect_refusal("peakbench gbench --bogus", "does not take '--bogus'");
  expect_refusal("peakbench gbench --benchmark_format=xml", "has a value");
  expect_refusal("peakbench gbench --benchmark_out=no/such/file", "no/such/file");
  expect_refusal("peakbench gbench --benchmark_repetitions=-1", "1 or more");
  EXPECT_EQ(shell("peakbench gbench --device cpu --benchmark_filter=nothing").code, 2);
}

}  // namespace
}  // namespace peakbench::cli
