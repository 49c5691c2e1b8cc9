// `flops` and the blas suite, through the real program.
#include <algorithm>

#include "core/record_json.h"
#include "results/ceilings.h"
#include "tests/cli/program.h"
#include "tests/results/invented.h"

namespace peakbench::cli {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

using Flops = Program;

TEST_F(Flops, PrintsTheCountWithItsFormula) {
  const std::string page = output_of("peakbench flops cublasDtrsm m=100 n=50 side=L");
  EXPECT_THAT(page, ContainsRegex("FLOP +500,000"));
  EXPECT_THAT(page, HasSubstr("nm(m+1)/2"));
}

TEST_F(Flops, SumsAFileWithItsRepeats) {
  put("calls.txt", "dgemm m=10 n=10 k=10 repeat=3\nspotrf n=3\n");
  EXPECT_THAT(output_of("peakbench flops --file calls.txt --json -"),
              HasSubstr("\"flops\": 6014,"));
}

TEST_F(Flops, AnImpossibleRateFailsAndNamesTheUsualCauses) {
  put("run.json",
      to_json(invented::run_of({invented::cpu({invented::row("fma.fp32.sse", 2, 8, 2.4e9)})})));
  const Result result = shell("peakbench flops sgetrf n=5046 --time 0.25s --from run.json");
  EXPECT_EQ(result.code, 1);
  for (const char* words : {"343 GFLOP/s", "38.4 GFLOP/s", "zeros", "unsynchronised", "MAGMA"}) {
    EXPECT_THAT(result.out, HasSubstr(words));
  }
}

TEST_F(Flops, MeasuresTheCeilingItself) {
  EXPECT_THAT(output_of("peakbench flops dgemm m=9 n=9 k=9 --time 1h --device cpu"),
              ContainsRegex("possible .* FP64 FMA"));
}

TEST_F(Flops, RefusesWhatItCannotJudge) {
  expect_refusal("peakbench flops", "--file");
  expect_refusal("peakbench flops gemm m=1 n=1 k=1 --time 1s", "needs the type");
  expect_refusal("peakbench flops dgemm m=1 n=1 k=1 --device cpu", "--time");
}

class BlasSuite : public Program {
 protected:
  static inline const std::string suite = "peakbench --device cpu --suite blas ";

  void SetUp() override {
    Program::SetUp();
    if (!shell("peakbench list --device cpu --filter 'linpack.*'").out.contains("on request")) {
      GTEST_SKIP() << "needs a BLAS and LAPACK";
    }
  }

  // Where Debian and Ubuntu keep it, or empty.
  [[nodiscard]] std::string reference_blas() const {
    const std::string found = shell("ls /usr/lib/*/blas/libblas.so.3").out;
    return found.substr(0, found.find('\n'));
  }

  [[nodiscard]] Row saved_row(const std::string& id) const {
    const std::vector<Row> rows = read_run(path("run.json")).devices.at(0).rows;
    return rows.at(std::ranges::find(rows, id, &Row::id) - rows.begin());
  }
};

TEST_F(BlasSuite, ARowBringsItsGemmAndItsCeilingButIsNoCeiling) {
  const std::string page = output_of(
      suite + "--size 48x20 --filter 'trsm.fp64.blas,trsm.fp64.blas.recast' --json run.json");
  EXPECT_THAT(page, ContainsRegex("FP64 trsm +48x20 .*%.*%.*%.*%"));
  EXPECT_EQ(output_of("peakbench report run.json"), page);
  EXPECT_EQ(saved_row("gemm.fp64.blas").library->shape, "m=48 n=20 k=20");
  EXPECT_LT(saved_row("trsm.fp64.blas.recast").library->residual.value(), 1e-13);
  const peakbench::Run run = read_run(path("run.json"));
  ASSERT_EQ(results::ceilings(run.devices.at(0)).size(), 1);
  EXPECT_THAT(results::ceilings(run.devices.at(0)).front()->id, HasSubstr("fma.fp64."));
}

TEST_F(BlasSuite, TheReferenceBlasIsFlaggedForSkippingZeros) {
  if (reference_blas().empty()) GTEST_SKIP() << "needs the reference BLAS";
  const std::string page =
      output_of(suite + "--size 192 --filter 'sy[rm][km].fp64.*.zeros' --json run.json --blas " +
                reference_blas());
  EXPECT_THAT(page, ContainsRegex("FP64 syrk .*SKIPS ZEROS"));
  EXPECT_EQ(saved_row("syrk.fp64.blas.zeros").rate, std::nullopt);
  EXPECT_GT(saved_row("syrk.fp64.blas.zeros").library->nominal_rate, 0);
  EXPECT_EQ(saved_row("symm.fp64.blas.zeros").library->nominal_rate, std::nullopt);
}

TEST_F(BlasSuite, CtrlCLeavesALongCall) {
  if (reference_blas().empty()) GTEST_SKIP() << "needs the reference BLAS";
  // One such product takes it over a minute.
  const Result result = shell("timeout --preserve-status -k 30 -s INT 4 " + suite +
                              "--size 6000 --filter gemm.fp64.blas --blas " + reference_blas());
  EXPECT_EQ(result.code, 130);
}

TEST_F(BlasSuite, RefusesBadSizesAndLibraries) {
  expect_refusal(suite + "--size 5000000", "--size is too large");
  expect_refusal(suite + "--size 64x", "MxNxK");
  expect_refusal(suite + "--size 0", "1 or more");
  expect_refusal(suite + "--blas no-such.so", "no-such.so");
  expect_refusal(suite + "--blas libm.so.6", "no function dgemm_");
  expect_refusal("peakbench --device cpu --size 64", "--suite blas");
}

}  // namespace
}  // namespace peakbench::cli
