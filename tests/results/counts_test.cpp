#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/errors.h"
#include "core/record_json.h"
#include "results/outcome.h"
#include "results/run_document.h"
#include "tests/results/invented.h"

namespace peakbench::results {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

Row untimed(double raw) {
  const bool agrees = raw == 500;
  return {.id = "fma.fp32.cuda",
          .units = 132,
          .status = agrees ? Status::ok : Status::failed,
          .unit = "FLOP/s",
          .counted = Counted{"cupti", "ffma", 1000, raw, "×2 FMA", 2 * raw, agrees}};
}

peakbench::Run counts_of(const Row& row) {
  peakbench::Run run = invented::run_of({invented::h100({row})});
  run.view = View::counts;
  return run;
}

std::string shown(const peakbench::Run& run) { return to_terminal(describe(run)); }

TEST(Counts, AnUntimedRowIsSavedShownAndPasses) {
  const peakbench::Run run = run_from_json(to_json(counts_of(untimed(500))));
  EXPECT_THAT(shown(run), ContainsRegex("fma.fp32.cuda +1000 +500 +×2 FMA +1000 +exact"));
  EXPECT_EQ(outcome(run), ExitCode::done);
}

TEST(Counts, ADisagreementShowsItsSizeAndFails) {
  const peakbench::Run run = counts_of(untimed(125));
  EXPECT_THAT(shown(run), ContainsRegex("250 +-75%"));
  EXPECT_EQ(outcome(run), ExitCode::failed);
}

TEST(Counts, ASavedCountMustDeclareOperations) {
  Row row = untimed(500);
  row.counted->declared = 0;
  EXPECT_THROW(run_from_json(to_json(counts_of(row))), BadInput);
}

TEST(Counts, ARunHasTheColumnOrElseSaysHowToGetIt) {
  Row row = invented::row("fma.fp32.cuda", 132, 256, 1.98e9);
  const auto page = [&] { return shown(invented::run_of({invented::h100({row})})); };
  EXPECT_THAT(page(), AllOf(HasSubstr("--verify"), Not(HasSubstr("counted"))));
  row.counted = untimed(500).counted;
  EXPECT_THAT(page(), AllOf(HasSubstr("counted"), HasSubstr("exact"), Not(HasSubstr("--verify"))));
  row.counted.reset();
  row.uncounted = "the counters are closed";
  EXPECT_THAT(page(), HasSubstr("Unverified (fma.fp32.cuda): the counters are closed."));
}

}  // namespace
}  // namespace peakbench::results
