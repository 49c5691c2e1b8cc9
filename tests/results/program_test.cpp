// Invented programs under invented ceilings.
#include <gmock/gmock.h>

#include "core/errors.h"
#include "core/record_json.h"
#include "core/text.h"
#include "results/check/check.h"
#include "results/csv.h"
#include "results/pictures/html.h"
#include "results/program/rating.h"
#include "results/program/words.h"
#include "results/run_document.h"
#include "tests/results/invented_roofs.h"

namespace peakbench::results {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string torch_kernel =
    "void at::native::(anonymous namespace)::vectorized_elementwise_kernel<4, "
    "at::native::CUDAFunctor_add<c10::BFloat16>, std::array<char*, 3ul> >(int, "
    "at::native::CUDAFunctor_add<c10::BFloat16>, std::array<char*, 3ul>)";

// The CPU's FP64 ceiling is 256 GFLOP/s, and one core's is 134.4.
peakbench::Run solver() {
  peakbench::Run run = invented::run_of({invented::roofed_cpu()});
  run.program = {.command = {"./solver", "a b"},
                 .device = "cpu",
                 .seconds = 1,
                 .cpu_seconds = 1,
                 .source = "callgrind",
                 .flops = {.fp64 = 64e9, .fp32 = 0, .total = 64e9},
                 .tallies = {{Type::fp64, {}, "scalar", 16e9, 0},
                             {Type::fp64, {}, "avx", 48e9, 32e9},
                             {Type::fp32, {}, {}, 0, 0}},
                 .functions = {{"gemm", "/usr/lib/libblas.so.3", 48e9}, {"main", "solver", 16e9}}};
  return run;
}

// At the ceilings, its tensor work takes 1 s and its FP32 work 0.5 s.
peakbench::Run training() {
  const double tensor = 132 * 4096 * 1.75e9;
  const double vector = 0.5 * 132 * 256 * 1.98e9;
  peakbench::Run run = invented::run_of({invented::roofed_gpu()});
  run.program = {
      .command = {"/usr/bin/python", "train.py"},
      .device = "gpu0",
      .seconds = 6,
      .kernel_seconds = 3,
      .source = "cupti",
      .flops = {.fp32 = vector, .bf16 = tensor, .total = tensor + vector},
      .tallies = {{Type::fp32, {}, "cuda", vector, 0}, {Type::bf16, {}, "tensor", tensor, tensor}},
      .functions = {{std::string(3000, 'x'), {}, tensor, 100, 1.2},
                    {torch_kernel, {}, vector, 1234567, 1.8}},
      .launches = 1234667,
      .bytes = 1e12};
  return run;
}

std::string shown(const peakbench::Run& run) { return to_terminal(describe(run)); }

TEST(CountedProgram, ShowsItsWorkByTypePathAndFunction) {
  const std::string text = shown(solver());
  EXPECT_THAT(text, HasSubstr("64.00 GFLOP by ./solver 'a b'"));
  EXPECT_THAT(text, ContainsRegex("FP64 +64.00 GFLOP +100% +50%"));
  EXPECT_THAT(text, ContainsRegex("avx, 256-bit +48.00 GFLOP +75% +67%"));
  EXPECT_THAT(text, ContainsRegex("gemm +48.00 GFLOP +75% +libblas.so.3"));
  EXPECT_THAT(text, Not(HasSubstr("FP32  0")));
}

TEST(CountedProgram, ShowsATypeWithOnePathOnOneLine) {
  EXPECT_THAT(shown(training()),
              ContainsRegex("FP32, CUDA cores [^\n]*\n  BF16, tensor cores [^\n]*\n  all FLOPs"));
}

TEST(CountedProgram, ThatMostlyWaitedIsToldSo) {
  peakbench::Run run = solver();
  EXPECT_THAT(shown(run), HasSubstr("It kept 1.0 cores busy.\n"));
  run.program->cpu_seconds = 0.4;
  EXPECT_THAT(shown(run), HasSubstr("It kept 0.4 cores busy: it waited"));
}

TEST(CountedProgram, IsHeldAgainstOneCoreTooUnlessItUsedMore) {
  peakbench::Run run = solver();
  EXPECT_THAT(shown(run), ContainsRegex("64.0 GFLOP/s +25% +256 GFLOP/s +all 2 cores\n"
                                        " +48% +134 GFLOP/s +one core"));
  run.program->cpu_seconds = 1.9;
  run.devices[0].units_present = 8;
  EXPECT_THAT(shown(run), Not(HasSubstr("one core")));
  EXPECT_THAT(shown(run), ContainsRegex("256 GFLOP/s +the 2 cores allowed"));
}

TEST(CountedProgram, HasEachKindOfWorkAtItsOwnCeiling) {
  const std::string text = shown(training());
  EXPECT_THAT(text, ContainsRegex("kernel time +3.00 s +327 TFLOP/s +50% "));
  EXPECT_THAT(text, ContainsRegex("wall time +6.00 s +163 TFLOP/s +25% "));
  EXPECT_THAT(text, HasSubstr("BF16 tensor (946"));
}

TEST(CountedProgram, OfEitherOfTwoTypesIsHeldAgainstTheFaster) {
  peakbench::Run run = solver();
  run.program->tallies = {{.type = Type::fp64, .or_type = Type::fp32, .operations = 64e9}};
  EXPECT_THAT(shown(run), ContainsRegex("FP64 or FP32 +64.00 GFLOP +100%\n"));
  EXPECT_DOUBLE_EQ(ceiling_of(*run.program, run.devices[0])->rate, 512e9);
}

TEST(CountedProgram, OfIntegersAloneIsRatedInOperations) {
  peakbench::Run run = training();
  run.program->flops = {};
  run.program->tallies = {{Type::int8, {}, "tensor", 3e15}};
  EXPECT_THAT(shown(run), ContainsRegex("1000 TOP/s +51% +1979 TOP/s"));
}

TEST(CountedProgram, NeedsOnlyTheCeilingsOfItsOwnWork) {
  const peakbench::Run gpu = training();
  EXPECT_THAT(ceiling_labels(*gpu.program, gpu.devices[0].rows, false),
              ElementsAre("BF16 tensor", "FP32 FMA"));
  peakbench::Run cpu = solver();
  std::vector<Row>& rows = cpu.devices[0].rows;
  EXPECT_THAT(ceiling_labels(*cpu.program, rows, true),
              ElementsAre("FP64 FMA", "Memory read", "Memory triad, non-temporal"));
  std::erase_if(rows, [](const Row& row) { return row.id.starts_with("fma"); });
  EXPECT_THAT(ceiling_labels(*cpu.program, rows, false), ElementsAre("FP64 MUL+ADD"));
}

TEST(CountedProgram, StandsOnTheRooflineOnlyIfItsBytesAreKnown) {
  const peakbench::Run gpu = training();
  EXPECT_EQ(
      point_of(*gpu.program, gpu.devices[0]),
      (Point{"python train.py", gpu.program->flops.total, 1e12, 3, Type::bf16, RoofKind::matrix}));
  const peakbench::Run cpu = solver();
  EXPECT_FALSE(point_of(*cpu.program, cpu.devices[0]));
}

TEST(CountedProgram, FailsOnlyAboveAFirmCeiling) {
  peakbench::Run run = solver();
  EXPECT_EQ(outcome(run), ExitCode::done);
  run.program->seconds = 0.01;
  EXPECT_EQ(outcome(run), ExitCode::failed);
  EXPECT_THAT(shown(run), HasSubstr("IMPOSSIBLE"));
  for (Row& row : run.devices[0].rows) row.lower_bound = true;
  EXPECT_EQ(outcome(run), ExitCode::done);
  EXPECT_THAT(shown(run), ContainsRegex("at most +2500% +at least +256 GFLOP/s"));
}

TEST(CountedProgram, WithoutItsCeilingHasARateAndNoShare) {
  peakbench::Run run = solver();
  run.devices[0].rows.clear();
  EXPECT_THAT(shown(run), HasSubstr("64.0 GFLOP/s\n"));
  EXPECT_THAT(shown(run), HasSubstr("There is no share"));
  EXPECT_EQ(outcome(run), ExitCode::could_not_tell);
}

TEST(CountedProgram, WithNoWorkHasNoRateAndNamesWhatIsUncounted) {
  peakbench::Run run = solver();
  run.program->flops = {};
  run.program->tallies.clear();
  run.program->uncounted = {"3 graph launches."};
  EXPECT_THAT(shown(run), HasSubstr("At least 0 FLOP"));
  EXPECT_THAT(shown(run), HasSubstr("Uncounted: 3 graph launches."));
  EXPECT_THAT(shown(run), Not(HasSubstr("FLOP/s")));
  EXPECT_EQ(outcome(run), ExitCode::done);
}

TEST(CountedProgram, KeepsLongNamesWithinTheTerminal) {
  for (peakbench::Run run : {training(), solver()}) {
    run.program->command.emplace_back(500, 'y');
    run.program->functions.push_back({torch_kernel, std::string(200, 'z'), 16e9});
    for (const std::string& line : split(shown(run), "\n")) EXPECT_LE(length(line), 100) << line;
  }
  EXPECT_EQ(brief_name(torch_kernel, 92),
            "vectorized_elementwise_kernel<4, CUDAFunctor_add<BFloat16>, array<char*, 3ul> >");
  EXPECT_EQ(brief_name("ns::Solver::operator()(double*, int) const", 30),
            "ns::Solver::operator() const");
}

TEST(CountedProgram, KeepsUsersTextAsText) {
  peakbench::Run run = solver();
  run.program->command = {"<script>\033[2J"};
  run.program->functions[0].name = "=f<script>|x";
  EXPECT_THAT(to_html(run), Not(HasSubstr("<script>")));
  EXPECT_THAT(shown(run), Not(HasSubstr("\033")));
  EXPECT_THAT(to_markdown(describe(run)), HasSubstr("=f&lt;script&gt;\\|x"));
  EXPECT_THAT(to_csv(run), HasSubstr("'=f<script>|x"));
}

TEST(CountedProgram, HasItsRateAndShareInCsv) {
  EXPECT_THAT(to_csv(solver()), HasSubstr(",64000000000,,,,1,64000000000,256000000000,0.25,true,"));
}

TEST(CountedProgram, IsSavedWholeAndDamageIsRefused) {
  peakbench::Run run = training();
  EXPECT_EQ(run_from_json(to_json(run)), run);
  run.program->seconds = 0;
  EXPECT_THROW(run_from_json(to_json(run)), BadInput);
  run = training();
  run.program->tallies[0].operations = -1;
  EXPECT_THROW(run_from_json(to_json(run)), BadInput);
  run = training();
  run.program->device = "gpu7";
  EXPECT_THROW(run_from_json(to_json(run)), BadInput);
}

TEST(CountedProgram, HasNoPartInACheck) {
  peakbench::Run run = training();
  run.program->seconds = 1e-6;
  peakbench::Run bare = run;
  bare.program.reset();
  check(run, {});
  check(bare, {});
  EXPECT_EQ(shown(run), shown(bare));
  EXPECT_EQ(to_csv(run), to_csv(bare));
  EXPECT_EQ(outcome(run), outcome(bare));
}

}  // namespace
}  // namespace peakbench::results
