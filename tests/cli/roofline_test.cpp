// --svg, --html and --point, through the real program.
#include "core/record_json.h"
#include "tests/cli/program.h"
#include "tests/results/invented_roofs.h"

namespace peakbench::cli {
namespace {

using testing::HasSubstr;

const std::string point = " --point stencil,flops=8e9,bytes=16e9,seconds=10,type=fp64";

TEST_F(Program, APointOrPictureWithoutRoofsIsRefusedBeforeMeasuring) {
  const std::string endless = "timeout 60 " + quick + " --sustain 1h";
  expect_refusal(endless + " --svg roofs.svg", "no memory bandwidth");
  expect_refusal(endless + point, "no memory bandwidth");
  expect_refusal(endless + point + ",device=gpu3", "device=cpu");
  expect_refusal(endless + " --point stencil,flops=8e9", "no bytes");
  EXPECT_EQ(output_of("ls -A"), "");
}

TEST_F(Program, ARunKeepsItsPointsSoThatReportDrawsTheSamePictures) {
  const std::string table =
      output_of(quick + " --filter read.l1" + point +
                ",roof=no-fma,level=l1 --json r.json --svg a.svg --html a.html");
  EXPECT_THAT(table, testing::ContainsRegex("stencil +800 MFLOP/s +0.500"));
  EXPECT_EQ(output_of("peakbench report r.json --svg b.svg --html b.html && cmp a.svg b.svg && "
                      "cmp a.html b.html"),
            table);
}

TEST_F(Program, ReportAddsAPointToAnySavedRun) {
  peakbench::Run run = invented::run_of({invented::roofed_gpu()});
  run.check = Check{.verdict = Verdict::met};
  put("check.json", to_json(run));
  EXPECT_THAT(output_of("peakbench report check.json" + point),
              testing::ContainsRegex("stencil .* Memory read +1.60 TFLOP/s"));
  EXPECT_THAT(output_of("peakbench report check.json --svg -" + point), HasSubstr(">stencil<"));
}

}  // namespace
}  // namespace peakbench::cli
