// The default run, `list` and `report`, through the real program.
#include "core/record_json.h"
#include "core/text.h"
#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Program, ReportRepeatsTheRunInEveryFormat) {
  const std::string printed =
      output_of("peakbench --device cpu --suite peak --json a.json --csv a.csv --markdown a.md");
  EXPECT_THAT(printed, ContainsRegex("FP64 MUL only .*FLOP/s"));
  for (const std::string& line : split(printed, "\n")) EXPECT_LE(length(line), 100) << line;
  EXPECT_EQ(output_of("peakbench report a.json"), printed);
  EXPECT_EQ(output_of("peakbench report - --json - <a.json"), output_of("cat a.json"));
  EXPECT_EQ(output_of("peakbench report a.json --csv -"), output_of("cat a.csv"));
  EXPECT_EQ(output_of("peakbench report a.json --markdown -"), output_of("cat a.md"));
  EXPECT_THAT(output_of("peakbench report a.json --all"), HasSubstr("mul.fp64."));
}

TEST_F(Program, TheRecordHoldsTheConditionsAskedFor) {
  const auto run = run_from_json(output_of(quick + " --operands ZERO --sustain 20ms --json -"));
  EXPECT_EQ(run.command.at(4), "mul.fp64.*");
  EXPECT_THAT(run.time.value_or(""), testing::MatchesRegex("20..-..-..T..:..:..Z"));
  const std::vector<Row>& rows = run.devices.at(0).rows;
  for (const Row& row : rows) EXPECT_THAT(row.id, StartsWith("mul.fp64."));
  EXPECT_EQ(rows.back().operands, Operands::zero);
  EXPECT_DOUBLE_EQ(rows.back().sustained.value_or(Sustained{}).seconds, 0.02);
}

TEST_F(Program, ListShowsRowsAndMeasuresNone) {
  EXPECT_THAT(output_of("peakbench list --device cpu"),
              AllOf(ContainsRegex("mul.fp64.scalar +FP64 MUL only"), Not(HasSubstr("FLOP/s"))));
}

TEST_F(Program, HelpHasExamplesAndVersionHasTheVersion) {
  for (const char* words : {"--help", "-h", "help", "check --help", "help spec", "list -h"}) {
    EXPECT_THAT(output_of(std::string("peakbench ") + words), HasSubstr("Examples:\n  peakbench"));
  }
  EXPECT_THAT(output_of("peakbench --version"), ContainsRegex("^peakbench [0-9]+\\.[0-9]+"));
}

TEST_F(Program, BadUsageGetsOneLineThatNamesIt) {
  expect_refusal("peakbench --device tpu", "unknown device 'tpu'");
  expect_refusal("peakbench --device ''", "--device is empty");
  expect_refusal("peakbench --devise cpu", "unknown option '--devise'");
  expect_refusal("peakbench lsit", "unknown command 'lsit'");
  expect_refusal("peakbench --device cpu list", "'list'");
  expect_refusal("peakbench --device cpu --filter 'nothing*'", "'nothing*'");
  expect_refusal("peakbench --suite peek", "'peek'");
  expect_refusal("peakbench --operands ones", "random, zero");
  expect_refusal("peakbench --sustain soon", "'soon'");
  expect_refusal("peakbench --sustain 99h", "24h");
  expect_refusal("peakbench --sustain 1s --sustain 2s", "--sustain");
  expect_refusal("peakbench --json --all", "--json needs a FILE");
  expect_refusal("peakbench --json", "--json");
  expect_refusal("peakbench report", "FILE");
}

TEST_F(Program, AnAbsentGpuCannotTell) { expect_refusal("peakbench --device gpu99", "gpu99", 3); }

TEST_F(Program, ABadSavedRunIsNamed) {
  put("cut.json", "{\"format\": 1, ");
  expect_refusal("peakbench report cut.json", "cut.json");
  expect_refusal("peakbench report absent.json", "No such file");
  expect_refusal("peakbench report .", "directory");
  expect_refusal("peakbench report /dev/zero", "64 MiB");
}

TEST_F(Program, AnInterruptPrintsAndSavesTheFinishedRows) {
  // The handler shows in the mask of caught signals, as bit 15 for SIGTERM. A background job of a
  // shell starts with SIGINT ignored, so only a handler lets it through.
  const Result result = shell(quick + R"( --sustain 1h --json run.json &
    until grep -q '^SigCgt:.*[4567cdef]...$' /proc/$!/status; do sleep 0.05; done
    sleep 1; kill -INT $!; wait $!)");
  EXPECT_EQ(result.code, 130);
  EXPECT_THAT(result.out, HasSubstr("partial"));
  EXPECT_TRUE(read_run(path("run.json")).partial);
  EXPECT_EQ(shell("peakbench report run.json").out, result.out);
}

TEST_F(Program, ATerminalGetsProgressAndColourUnlessRefused) {
  if (!has_tool("script")) GTEST_SKIP() << "needs `script`, from util-linux";
  const std::string on_terminal = "TERM=xterm script -qec \"" + quick + "\" /dev/null";
  EXPECT_THAT(output_of("NO_COLOR= " + on_terminal), AllOf(HasSubstr("[1/"), HasSubstr("\033[1m")));
  EXPECT_THAT(output_of("NO_COLOR=1 " + on_terminal), Not(HasSubstr("\033[1m")));
  EXPECT_THAT(output_of(quick), Not(HasSubstr("\033")));
}

}  // namespace
}  // namespace peakbench::cli
