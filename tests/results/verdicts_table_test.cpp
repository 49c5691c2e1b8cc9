// What `check` prints, for someone who has not read the manual.
#include <gmock/gmock.h>

#include "core/record_json.h"
#include "core/text.h"
#include "results/run_document.h"
#include "tests/results/healthy_h100.h"

namespace peakbench::results {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

// On one line, so that no match depends on where a sentence wraps.
std::string shown(const peakbench::Run& run) {
  std::string text;
  for (const std::string& word : split(to_terminal(describe(run)), " \n")) text += " " + word;
  return text;
}

CheckRequest sheet_of(const std::string& text) {
  return {.sheet = specs::parse_sheet(text, "sheet.csv")};
}

TEST(VerdictsTable, SaysOnceWhatConditionalMeansAndThatItPasses) {
  peakbench::Run run = invented::checked({invented::healthy_h100()});
  EXPECT_THAT(shown(run),
              AllOf(HasSubstr("Verdict: conditional, which is a pass"),
                    HasSubstr("holds the clock at 1.47 GHz, where the claims assume 1.83 GHz"),
                    HasSubstr("no sustained figure is judged by its burst"),
                    Not(HasSubstr("Full issue rate")), Not(HasSubstr("In a burst;"))));
  run.view = View::rows;
  EXPECT_THAT(shown(run), AllOf(HasSubstr("Full issue rate"), HasSubstr("In a burst;")));
}

TEST(VerdictsTable, ALoneConditionalClaimKeepsItsOwnReason) {
  EXPECT_THAT(shown(invented::checked({invented::healthy_h100()}, sheet_of("BF16,989 TFLOPS"))),
              AllOf(HasSubstr("the figure needs a burst"), Not(HasSubstr("Conditional:"))));
}

TEST(VerdictsTable, EndsWithWhatWasMissing) {
  const auto run =
      invented::checked({invented::healthy_h100()}, {.orders = {parse_order("8xh100-sxm")}});
  EXPECT_THAT(shown(run),
              AllOf(EndsWith("Verdict: short. Expected 8 x h100-sxm, and found 1 x h100-sxm. " +
                             run.check->reason),
                    Not(HasSubstr("a pass"))));
}

TEST(VerdictsTable, ExplainsARateWellAboveItsClaim) {
  const DeviceRecord cpu = invented::cpu({invented::row("fma.fp64.avx512", 2, 32, 4e9)});
  EXPECT_THAT(shown(invented::checked({cpu}, sheet_of("FP64,128 GFLOPS"))),
              HasSubstr("Above the claim: the clock is 4.00 GHz, where the claim needs 2 GHz"));
  EXPECT_THAT(shown(invented::checked({cpu}, sheet_of("FP64,250 GFLOPS"))),
              Not(HasSubstr("Above the claim")));
}

TEST(VerdictsTable, ADisturbedCheckSaysToTryAgain) {
  Row halved = invented::row("fma.fp64.avx512", 2, 16, 4e9);
  halved.limit_per_cycle = 32;
  const DeviceRecord cpu =
      invented::cpu({invented::with_status(halved, Status::disturbed, "a neighbour")});
  EXPECT_THAT(shown(invented::checked({cpu}, sheet_of("FP64,250 GFLOPS"))),
              HasSubstr("check again on an idle machine"));
}

TEST(VerdictsTable, ASheetsOtherLinesShareNotesThatCanBeSaved) {
  std::string text = "FP32,67 TFLOPS\nGPU Memory,80GB\nTDP,700W\n";
  EXPECT_THAT(shown(invented::checked({invented::healthy_h100()}, sheet_of(text))),
              HasSubstr("memory: line 2 (GPU Memory,80GB) and line 3 (TDP,700W)."));
  for (int line = 4; line <= 500; ++line) text += "Remark," + std::string(200, 'x') + "\n";
  const auto run = invented::checked({invented::healthy_h100()}, sheet_of(text));
  EXPECT_THAT(shown(run_from_json(to_json(run))), HasSubstr("line 500 (Remark"));
}

}  // namespace
}  // namespace peakbench::results
