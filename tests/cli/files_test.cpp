// Output files, through the real program.
#include "core/record_json.h"
#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Program, AnUnwritablePathIsRefusedBeforeMeasuring) {
  const std::string endless = "timeout 60 " + quick + " --sustain 1h ";
  expect_refusal(endless + "--json absent/run.json", "absent/run.json");
  expect_refusal(endless + "--csv .", "directory");
  expect_refusal(endless + "--csv new/", "directory");
  expect_refusal(endless + "--markdown ''", "empty");
  expect_refusal("ln -s loop loop; " + endless + "--json loop", "loop");
}

TEST_F(Program, ARefusedRunLeavesFilesAsTheyWere) {
  put("run.json", "precious");
  expect_refusal("peakbench --device cpu --filter nothing --json run.json --csv new.csv",
                 "nothing");
  EXPECT_EQ(output_of("ls -A; cat run.json"), "run.json\nprecious");
}

TEST_F(Program, TwoOutputsCannotShareAPlace) {
  expect_refusal(quick + " --json - --csv -", "standard output");
  expect_refusal(quick + " --json - --csv /dev/stdout", "standard output");
  expect_refusal("ln -s a b; " + quick + " --json ./a --csv b", "both write");
  EXPECT_THAT(output_of(quick + " --json /dev/null --csv /dev/null && test -c /dev/null"),
              HasSubstr("mul.fp64"));
}

TEST_F(Program, AnOutputCannotOverwriteTheInput) {
  expect_refusal(quick + " --json a >/dev/null; peakbench report a --csv ./a", "input and output");
}

TEST_F(Program, ReplacingKeepsLinksAndPermissions) {
  put("real.json", "old");
  EXPECT_EQ(
      output_of("chmod 600 real.json; ln -s real.json link; ln -s new.csv dangling; " + quick +
                " --json link --csv dangling >/dev/null; stat -c %a real.json; ls -AF"),
      "600\ndangling@\nlink@\nnew.csv\nreal.json\n");
  EXPECT_EQ(read_run(path("real.json")).devices.size(), 1);
}

TEST_F(Program, AWriteThatFailsKeepsTheOldFileAndStillPrints) {
  put("run.json", "old");
  const Result result = shell("(ulimit -f 1; " + quick + " --json run.json; echo code $?) | cat");
  EXPECT_THAT(result.out, testing::AllOf(HasSubstr("mul.fp64"), HasSubstr("code 2")));
  EXPECT_THAT(result.err, HasSubstr("cannot write run.json"));
  EXPECT_EQ(output_of("ls -A; cat run.json"), "run.json\nold");
}

TEST_F(Program, AFullStandardOutputIsAnErrorThatLosesNoFile) {
  expect_refusal(quick + " --json run.json >/dev/full", "No space left");
  EXPECT_EQ(read_run(path("run.json")).devices.size(), 1);
}

TEST_F(Program, AClosedPipeIsNoError) {
  // The pipe has no reader left once descriptor 3 is closed.
  EXPECT_THAT(output_of("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " + quick +
                        " --csv run.csv >&4 && cat run.csv"),
              StartsWith("host,device,"));
}

}  // namespace
}  // namespace peakbench::cli
