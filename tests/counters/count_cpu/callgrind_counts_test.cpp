// Programs of known arithmetic under the real Callgrind.
#ifdef PEAKBENCH_PROGRAMS
#include <filesystem>
#include <tuple>

#include "tests/counters/count_cpu/counting.h"

namespace peakbench::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr double product_flops = 2 * 64 * 64 * 64;

using Build = std::tuple<std::string, std::string, std::string>;  // type, path, threading
class MatrixProduct : public UnderCallgrind, public testing::WithParamInterface<Build> {};

TEST_P(MatrixProduct, IsTwoNCubedUnderItsTypeAndWidth) {
  const auto& [real, path, threading] = GetParam();
  if (path == "avx" && !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))) {
    GTEST_SKIP() << "this CPU lacks AVX2 or FMA";
  }
  const ProgramCount program = count({built("matrix_" + real + "_" + path + threading), "64"});
  const Type type = real == "double" ? Type::fp64 : Type::fp32;
  const Type other = real == "double" ? Type::fp32 : Type::fp64;
  // OpenMP's runtime does a few FLOPs of its own.
  const double margin = threading.empty() ? 0 : 1e-3 * product_flops;
  EXPECT_NEAR(flops(program, type), product_flops, margin);
  EXPECT_NEAR(flops(program, type, path), product_flops, margin);
  EXPECT_NEAR(flops(program, other), 0, margin);
  EXPECT_THAT(program.tallies, Contains(Field(&Tally::type, other)));
  EXPECT_THAT(program.tallies,
              Contains(Tally{
                  type, {}, path, flops(program, type, path), path == "avx" ? product_flops : 0}));
  EXPECT_THAT(program.functions,
              Contains(testing::AllOf(Field(&Function::name, StartsWith("multiply")),
                                      Field(&Function::flops, product_flops))));
  EXPECT_THAT(program.uncounted, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Callgrind, MatrixProduct,
                         testing::Combine(testing::Values("double", "float"),
                                          testing::Values("scalar", "sse", "avx"),
                                          testing::Values("", "_openmp")),
                         [](const testing::TestParamInfo<Build>& build) {
                           const auto& words = build.param;
                           return get<0>(words) + "_" + get<1>(words) + get<2>(words);
                         });

using CallgrindCounts = UnderCallgrind;

TEST_F(CallgrindCounts, FixedAddressesAndStaticLinkingChangeNothing) {
  for (const char* name : {"matrix_no_pie", "matrix_static"}) {
    const ProgramCount program = count({built(name), "64"});
    EXPECT_EQ(flops(program, Type::fp64), product_flops) << name;
    EXPECT_THAT(program.uncounted, IsEmpty()) << name;
  }
}

TEST_F(CallgrindCounts, X87IsAPathOfItsOwn) {
  EXPECT_EQ(flops(count({built("matrix_x87"), "64"}), Type::fp64, "x87"), product_flops);
}

TEST_F(CallgrindCounts, ReferenceTrsmSkipsTheZerosOfItsRightHandSide) {
  const std::string library = "/usr/lib/x86_64-linux-gnu/blas/libblas.so.3";
  if (!std::filesystem::exists(library)) GTEST_SKIP() << "no reference BLAS (libblas3)";
  const ProgramCount dense = count({built("trsm"), library, "60", "40", "40"});
  EXPECT_EQ(flops(dense, Type::fp64), 60 * 60 * 40);
  ASSERT_THAT(dense.functions, ElementsAre(Field(&Function::name, "dtrsm_")));
  EXPECT_THAT(dense.functions[0].object.value(), HasSubstr("libblas.so"));
  EXPECT_EQ(flops(count({built("trsm"), library, "60", "40", "2"}), Type::fp64), 60 * 60 * 2);
}

TEST_F(CallgrindCounts, ALibraryOpenedAndClosedTwiceIsCountedTwice) {
  const std::string plugin = built("libplugin.so");
  const ProgramCount program = count({built("steps"), "plugin", plugin, "7", "plugin", plugin});
  EXPECT_EQ(flops(program, Type::fp32), 1000);
  EXPECT_EQ(flops(program, Type::fp64), 7);
  EXPECT_THAT(program.functions, Contains(Function{"scale", plugin, 1000}));
}

TEST_F(CallgrindCounts, CodeOutsideTheTextSectionIsCountedAlsoInAChild) {
  const ProgramCount program = count({built("steps"), "fork", "elsewhere", "300"});
  EXPECT_EQ(flops(program, Type::fp64), 600);
  EXPECT_THAT(program.uncounted, IsEmpty());
}

TEST_F(CallgrindCounts, CodeMadeAtRunTimeIsReportedAsUncounted) {
  const ProgramCount program = count({built("steps"), "9", "new-code", "400"});
  EXPECT_EQ(flops(program, Type::fp64), 9);
  EXPECT_THAT(program.uncounted,
              ElementsAre(testing::AllOf(HasSubstr("made at run time"), HasSubstr(" 800 "))));
}

TEST_F(CallgrindCounts, AFileRemovedOrRebuiltDuringTheRunIsReportedAsUncounted) {
  const TemporaryFolder folder;
  for (const std::string after : {R"(rm "$1")", R"(cp "$3" "$1")"}) {
    const ProgramCount program =
        count({"sh", "-c", R"(cp "$2" "$1" && "$1" 8 && )" + after, "sh", folder.path() / "copy",
               built("matrix_double_scalar"), built("matrix_float_scalar")});
    EXPECT_THAT(program.functions, testing::Not(Contains(Field(&Function::name, "multiply"))));
    EXPECT_THAT(program.uncounted, Contains(HasSubstr("/copy was removed or changed"))) << after;
  }
}

TEST_F(CallgrindCounts, Avx512GetsItsCauseAndTheFlagEvenIfAScriptHidesTheFailure) {
  for (const Words& command : {Words{built("matrix_avx512"), "64"},
                               Words{"sh", "-c", R"("$0" 64; exit 0)", built("matrix_avx512")}}) {
    const std::string why = refusal([&] { count(command); });
    EXPECT_THAT(why, HasSubstr("uses AVX-512"));
    EXPECT_THAT(why, HasSubstr("-march=x86-64-v3"));
  }
}

TEST_F(CallgrindCounts, TheProgramsOwnFailureIsPassedOn) {
  EXPECT_THROW(count({built("matrix_double_sse")}), ProgramFailed);
}

TEST_F(CallgrindCounts, SaysThatItIsSlowAndWhatTheWidthsDescribe) {
  EXPECT_THAT(counters::open_callgrind_counter()->notice().value(), HasSubstr("slow"));
  EXPECT_THAT(count({built("steps")}).notes, ElementsAre(HasSubstr("counted run only")));
}

}  // namespace
}  // namespace peakbench::test
#endif
