// `check` and `spec`, through the real program.
#include "core/record_json.h"
#include "tests/cli/program.h"
#include "tests/results/healthy_h100.h"

namespace peakbench::cli {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

class SavedH100 : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    put("h100.json", to_json(invented::run_of({invented::cpu({}), invented::healthy_h100()})));
  }
};

TEST_F(Program, CheckMeasuresAClaimOfYourOwn) {
  const std::string printed =
      output_of("peakbench check --device cpu --claim fp64=10M --sustain 0.2s --json a.json");
  EXPECT_THAT(printed, HasSubstr("Verdict: met"));
  EXPECT_EQ(output_of("peakbench report a.json"), printed);
  const auto run = read_run(path("a.json"));
  EXPECT_EQ(run.devices.at(0).claims.at(0).source, "--claim fp64=10M");
  EXPECT_EQ(run.devices.at(0).rows.back().regime, Regime::sustained);
  EXPECT_EQ(run.devices.at(0).rows.back().sustained.value().seconds, 0.2);
}

TEST_F(Program, CheckFailsAMachineThatLacksWhatWasPaidFor) {
  const Result result = shell("peakbench check --device cpu --expect 8xh100-sxm");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.out, HasSubstr("Expected 8 x h100-sxm, and found no GPU"));
}

TEST_F(SavedH100, TheExitCodeIsTheVerdict) {
  const std::string check = "peakbench check --from h100.json ";
  EXPECT_EQ(shell(check).code, 0);
  EXPECT_EQ(shell(check + "--expect 1xh100-sxm --device gpu0").code, 0);
  EXPECT_EQ(shell(check + "--expect 8xh100-sxm").code, 1);
  EXPECT_EQ(shell(check + "--claim fp32=75T").code, 1);
  EXPECT_EQ(shell(check + "--claim fp32=75T --tolerance 15%").code, 0);
  EXPECT_EQ(shell(check + "--claim fp4=9P").code, 3);
  EXPECT_EQ(shell(check + "--device cpu").code, 3);
  EXPECT_EQ(shell(check + "--claim fp32=75T --json - | peakbench report -").code, 1);
}

TEST_F(SavedH100, AReportOfOneDeviceKeepsTheWholeRunsVerdict) {
  ASSERT_EQ(shell("peakbench check --from h100.json --json checked.json").code, 0);
  EXPECT_THAT(
      output_of("peakbench report checked.json --device gpu0"),
      AllOf(HasSubstr("H100"), testing::Not(HasSubstr("Some CPU")), HasSubstr("the whole run's")));
  expect_refusal("peakbench report h100.json --device gpu1", "gpu1", 3);
}

TEST_F(SavedH100, ASheetsEveryLineIsAnswered) {
  put("sheet.csv", "NVIDIA H100\nFP32,67 teraFLOPS\nBFLOAT16 Tensor Core*,\"1,979 TFLOPS\"\n");
  EXPECT_THAT(output_of("peakbench check --from h100.json --sheet sheet.csv"),
              AllOf(HasSubstr("line 1 (NVIDIA H100)"), ContainsRegex("FP32 FMA [^\n]* met"),
                    ContainsRegex("BF16 tensor, sparse [^\n]* conditional"),
                    HasSubstr("must be the sparse one")));
}

TEST_F(SavedH100, BadRequestsAreRefusedBeforeAnyWork) {
  put("sheet.csv", "FP64,34\n");
  expect_refusal("peakbench check --sheet sheet.csv", "sheet.csv, line 1");
  expect_refusal("peakbench check --svg roofline.svg", "too few rows for a roofline");
  expect_refusal("peakbench check --claim fp64", "LABEL=FIGURE");
  expect_refusal("peakbench check --tolerance 0.05", "5%");
  expect_refusal("peakbench check --expect 8xh100", "h100-sxm");
  expect_refusal("peakbench check --from h100.json --sustain 5s", "--sustain");
  expect_refusal("peakbench check --from h100.json --cpus 0", "--cpus");
  expect_refusal("peakbench check --from h100.json --device gpu1", "gpu1", 3);
}

TEST_F(Program, SpecTakesClaimsApart) {
  EXPECT_THAT(output_of("peakbench spec Tesla C1060"),
              AllOf(ContainsRegex("933 GFLOP/s +240 lanes x 3 x 1.296 GHz"),
                    HasSubstr("622 GFLOP/s (d)"), HasSubstr("Texture filtering is in neither")));
  EXPECT_THAT(
      output_of("peakbench spec 'core 2 duo p8600'"),
      AllOf(HasSubstr("2 cores x 4 x 2.4 GHz = 19.2 GFLOP/s"), HasSubstr("= 38.4 GFLOP/s")));
  EXPECT_THAT(output_of("peakbench spec h100-sxm"),
              AllOf(ContainsRegex("BF16 tensor, sparse +1979 TFLOP/s"),
                    ContainsRegex("BF16 tensor +989.4 TFLOP/s +132 SMs x 4096 x 1.83 GHz"),
                    ContainsRegex("FP32 FMA +66.9 TFLOP/s +132 SMs x 256 x 1.98 GHz")));
  EXPECT_THAT(output_of("peakbench spec"), AllOf(HasSubstr("h200-sxm"), HasSubstr("epyc-9654")));
  expect_refusal("peakbench spec h100", "Did you mean h100-sxm");
}

}  // namespace
}  // namespace peakbench::cli
