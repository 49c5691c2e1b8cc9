// A newcomer's slips each get a way out, and help and messages fit a terminal.
#include "core/text.h"
#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using testing::HasSubstr;

const std::string saved = " \"$SOURCE/results/machines/h100.json\"";

TEST_F(Program, AWordInTheWrongPlaceIsShownItsPlace) {
  expect_refusal("peakbench run.json", "`peakbench report FILE`");
  expect_refusal("peakbench --from run.json --svg a.svg", "`peakbench report FILE`");
  expect_refusal("peakbench check run.json", "--from FILE");
  expect_refusal("peakbench check sheet.csv", "--sheet FILE");
  expect_refusal("peakbench spec sheet.csv", "check --sheet FILE");
  expect_refusal("peakbench report a.json b.json", "`peakbench compare`");
  expect_refusal("peakbench --json a.json check", "comes first: `peakbench check ...`");
  expect_refusal("peakbench -- ./solver", "`peakbench count -- PROGRAM`");
  expect_refusal("peakbench --expect=8xh100-sxm", "It is an option of check.");
  expect_refusal("peakbench --svg", "--svg needs a FILE.");
}

TEST_F(Program, AnotherToolsWordIsTranslatedWhereTheCommandHasOurs) {
  expect_refusal("peakbench roofline", "--svg FILE");
  expect_refusal("peakbench gpu", "--device");
  expect_refusal("peakbench --threads 1", "--cpus");
  expect_refusal("peakbench spec --threads 1", "See `peakbench spec --help`");
}

TEST_F(Program, AFileNamedForAnotherFormatIsWrittenWithAWarning) {
  const Result result = shell("peakbench report" + saved + " --svg a.PNG && test -s a.PNG");
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.err, HasSubstr("a.PNG will hold SVG"));
}

TEST_F(Program, CountPointsOutItsOwnOptionAfterTheMark) {
  EXPECT_THAT(shell("peakbench count -- false --svg a.svg").err,
              HasSubstr("--svg goes to the program"));
}

TEST_F(Program, CompareNamesItsToleranceAndWhatToDoWithOneRun) {
  EXPECT_THAT(output_of("peakbench compare --tolerance 5%" + saved + " - <" + saved),
              HasSubstr("may trail the middle one by 5%. --tolerance"));
  EXPECT_THAT(shell("peakbench compare" + saved).out, HasSubstr("Give more runs"));
}

TEST_F(Program, EveryHelpFitsATerminal) {
  const std::string help = output_of(
      "for command in '' list check spec verify report compare count flops gbench; do "
      "peakbench $command --help; done");
  for (const std::string& line : split(help, "\n")) EXPECT_LE(length(line), 100) << line;
}

TEST_F(Program, ALongMessageIsWrappedOnlyOnATerminal) {
  if (!has_tool("script")) GTEST_SKIP() << "needs `script`, from util-linux";
  expect_refusal("peakbench lsit", "or none to measure");
  const auto lines =
      split(shell("script -qec 'stty cols 60; peakbench lsit' /dev/null").out, "\r\n");
  EXPECT_GT(lines.size(), 1);
  for (const std::string& line : lines) EXPECT_LE(length(line), 60) << line;
}

}  // namespace
}  // namespace peakbench::cli
