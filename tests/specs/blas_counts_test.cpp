#include <gmock/gmock.h>

#include "core/errors.h"
#include "core/text.h"
#include "specs/blas_calls.h"
#include "specs/blas_list.h"

namespace peakbench::specs {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Call call_of(const std::string& text) { return parse_call(split(text, " ")); }
std::int64_t flops_of(const std::string& text) {
  return static_cast<std::int64_t>(count(call_of(text)).flops.value);
}

TEST(Counts, MatchWorkedValuesRealAndComplex) {
  const std::vector<std::tuple<std::string, std::int64_t, std::int64_t>> worked{
      {"gemv m=100 n=50", 10200, 41200},
      {"gemv m=50 n=100 trans=T", 10200, 41200},
      {"gemm m=100 n=50 k=20", 200000, 800000},
      {"symm m=100 n=50 side=R", 500000, 2000000},
      {"symm m=3 n=2 side=L", 36, 144},
      {"syrk n=100 k=50", 505000, 2020000},
      {"syr2k n=100 k=50", 1000100, 4000200},
      {"trmm m=100 n=50 side=R", 250000, 1010000},
      {"trsm m=100 n=50 side=L", 500000, 2010000},
      {"potrf n=100", 338350, 1363500},
      {"getrf m=50 n=100", 207125, 836050},
      {"getrf m=50 n=100 form=dopla", 204575, 820750},
      {"getrs n=100 nrhs=50", 995000, 3990000},
      {"getri n=100", 1323500, 5334000},
      {"geqrf m=100 n=50", 424400, 1707900},
      {"geqrf m=50 n=100", 429400, 1727900}};
  for (const auto& [call, real, complex] : worked) {
    EXPECT_EQ(flops_of("d" + call), real) << call;
    EXPECT_EQ(flops_of("z" + call), complex) << call;
  }
  EXPECT_EQ(flops_of("zherk n=100 k=50"), 2020000);
  EXPECT_EQ(flops_of("hpl n=30000"), 18001350000000);
}

TEST(Counts, TheDoplaFormIsTheTextbookElimination) {
  for (std::int64_t m = 1; m <= 12; ++m) {
    for (std::int64_t n = 1; n <= 12; ++n) {
      std::int64_t flops = 0;
      for (std::int64_t j = 1; j <= std::min(m, n); ++j) flops += (m - j) * (1 + 2 * (n - j));
      const Call call{.routine = Routine::getrf, .m = m, .n = n, .form = LuForm::dopla};
      EXPECT_TRUE(count(call).flops.value == flops) << m << " x " << n;
    }
  }
}

TEST(Counts, ScalingAndBytesAreTermsOfTheirOwn) {
  const Call call = call_of("sgemm m=2 n=3 k=4");
  EXPECT_TRUE(count(call).flops.value + count(call).scaling->value == (2 * 4 + 3) * 2 * 3);
  EXPECT_TRUE(least_bytes(call) == 4 * (8 + 12 + 6));
  EXPECT_TRUE(least_bytes(call_of("zgemm m=2 n=3 k=4 beta=1")) == 16 * (8 + 12 + 2 * 6));
}

TEST(Calls, EveryLibrarysNameIsTheSameRoutine) {
  for (const char* title : {"DTRSM", "dtrsm_", "cblas_dtrsm", "cublasDtrsm", "cublasDtrsm_v2_64",
                            "rocblas_dtrsm_strided_batched"}) {
    EXPECT_EQ(call_named(title), call_named("dtrsm")) << title;
  }
  EXPECT_EQ(call_named("syrk")->type, std::nullopt);
  EXPECT_EQ(call_named("cusolverDnSgetrf")->type, Type::fp32);
  EXPECT_EQ(call_named("dherk"), std::nullopt);
}

TEST(Calls, BadArgumentsNameTheirCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"dgemm m=1 n=1", "missing k"},       {"dgemm m=-1 n=1 k=1", "'-1'"},
      {"dgemm m=4.000 n=1 k=1", "'4.000'"}, {"dgemm m=1e30 n=1 k=1", "too large"},
      {"dgemm m=1 m=1 n=1 k=1", "twice"},   {"dgemm m=1 n=1 k=1 type=fp16", "the name says fp64"},
      {"dpotrf m=1 n=1", "leave out m"},    {"dtrsm m=2 n=1", "side=L"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { call_of(bad.first); }, ThrowsMessage<BadInput>(HasSubstr(bad.second)));
  }
}

TEST(CallList, TypedLinesAndSavedTablesGiveTheSameCalls) {
  const std::vector<Call> expected{call_of("dgemm m=4096 n=8 k=2 repeat=3"), call_of("spotrf n=7")};
  for (const char* text :
       {"# model\ndgemm m=4,096, n = 8, k=2 count=3  # layers\n\nspotrf n=7",
        "\xEF\xBB\xBFMy "
        "model\r\nLayer,Routine,M,N,K,Repeat\r\na,dgemm,\"4,096\",8,2,3\r\n,spotrf,,7,,\r\n",
        "layer\troutine\tm\tn\tk\tcalls\n\tdgemm\t4096.0\t8\t2\t3\nb\tspotrf\t\t7\n"}) {
    EXPECT_EQ(parse_call_list(text, "calls").calls, expected) << text;
  }
  EXPECT_THAT([] { parse_call_list("spotrf n=7\n\ndgemm m=1", "calls"); },
              ThrowsMessage<BadInput>(HasSubstr("calls: line 3")));
}

}  // namespace
}  // namespace peakbench::specs
