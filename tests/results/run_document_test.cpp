#include "results/run_document.h"

#include <gmock/gmock.h>

#include "core/record_json.h"
#include "core/text.h"
#include "results/csv.h"
#include "results/outcome.h"
#include "tests/results/healthy_h100.h"

namespace peakbench::results {
namespace {

using invented::row;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string shown(const DeviceRecord& device, View view = View::ceilings) {
  Run run = invented::run_of({device});
  run.view = view;
  attach_claims(run);
  return to_terminal(describe(run));
}

TEST(Ceilings, ShowOneCoreBesideAllByTheFastestPath) {
  const std::string text = shown(invented::cpu(
      {row("fma.fp64.avx", 1, 16, 4e9, "core"), row("fma.fp64.avx512", 1, 32, 4e9, "core"),
       row("fma.fp64.avx", 2, 16, 4e9), row("fma.fp64.avx512", 2, 32, 4e9)}));
  EXPECT_THAT(text, ContainsRegex("FP64 FMA +avx512 +128 GFLOP/s +32.00 of 32 .* 256 GFLOP/s"));
  EXPECT_THAT(text, AllOf(Not(HasSubstr("of 16")), Not(HasSubstr("vendor claim"))));
}

TEST(Ceilings, ShowTheClaimTheShareAndTheLargestGap) {
  const std::string text = shown(invented::healthy_h100());
  EXPECT_THAT(text, ContainsRegex("BF16 tensor +wgmma +957 TFLOP/s .* 1.77 GHz +989 +97%"));
  EXPECT_THAT(text, ContainsRegex("after 2 s +795 TFLOP/s .* 1.47 GHz +80%"));
  EXPECT_THAT(text, HasSubstr("698 W, 1.14 TFLOP/s per watt"));
  EXPECT_THAT(text, HasSubstr("BF16 tensor issues at its full rate; under sustained load"));
}

TEST(Ceilings, KeepTheClaimsBesideTheRatesInARunWithASweep) {
  const auto run = read_run(PEAKBENCH_SOURCE_DIR "/results/machines/h100.json");
  const std::string text = shown(run.devices.at(0));
  EXPECT_THAT(text, ContainsRegex("FP64 FMA +[0-9.]+ TFLOP/s [^\n]* GHz +33.5"));
  EXPECT_THAT(text, ContainsRegex("FP32 sweep, 1 +0.5 +[0-9.]+ TFLOP/s"));
}

TEST(Ceilings, ShowOnlyATypesBestDualIssue) {
  const std::string text =
      shown(invented::cpu({row("fma.fp64.avx", 2, 16, 4e9), row("mul+add.fp64.avx", 2, 16, 4e9),
                           row("fma+add.fp64.avx", 2, 24, 4e9)}));
  EXPECT_THAT(text, AllOf(HasSubstr("(FP64 FMA+ADD) gives 1.5 times"), Not(HasSubstr("MUL+ADD"))));
}

TEST(Ceilings, ADisturbedRowIsALowerBoundAndNoFailure) {
  const auto cpu = invented::cpu(
      {invented::with_status(row("fma.fp64.avx", 2, 16, 4e9), Status::disturbed, "a neighbour")});
  EXPECT_THAT(shown(cpu), AllOf(HasSubstr("at least 128 GFLOP/s"), HasSubstr("A neighbour.")));
  EXPECT_EQ(outcome(invented::run_of({cpu})), ExitCode::done);
}

TEST(Ceilings, AFailedRowShowsItsReasonAndNoRate) {
  auto cpu = invented::cpu({row("fma.fp64.avx", 2, 16, 4e9)});
  cpu.rows[0].status = Status::failed;
  cpu.rows[0].reason = "lane 3 is wrong";
  for (const View view : {View::ceilings, View::rows}) {
    EXPECT_THAT(shown(cpu, view), AllOf(HasSubstr("FAILED: fma.fp64.avx: lane 3 is wrong"),
                                        Not(HasSubstr("FLOP/s"))));
  }
  EXPECT_EQ(outcome(invented::run_of({cpu})), ExitCode::failed);
}

TEST(Ceilings, OnlySkippedRowsCannotTell) {
  const auto cpu = invented::cpu(
      {invented::with_status(row("mma.bf16.amx", 2, 1024, 4e9), Status::skipped, "needs AMX")});
  EXPECT_THAT(shown(cpu), HasSubstr("Skipped mma.bf16.amx: needs AMX."));
  EXPECT_EQ(outcome(invented::run_of({cpu})), ExitCode::could_not_tell);
}

TEST(Ceilings, SayFirstThatOnlyAPartWasAllowedAndNameZeros) {
  auto cpu = invented::cpu({invented::on_zeros(row("fma.fp64.avx", 1, 16, 4e9))});
  cpu.units = 1;
  cpu.units_present = 112;
  cpu.rows[0].limit_per_cycle.reset();
  const std::string text = shown(cpu);
  EXPECT_THAT(split(text, "\n").at(1), HasSubstr("1 of 112 cores allowed"));
  EXPECT_THAT(text, AllOf(HasSubstr("FP64 FMA, on zeros"), Not(HasSubstr("of 16"))));
}

TEST(Rows, ShowPartsNotesAndLatency) {
  Row texture = row("tex.fp32.cuda", 132, 4, 1.98e9);
  texture.unit = "texel/s";
  texture.parts = {{"filtering equivalent", 9.4e12, "FLOP/s"}};
  texture.note = "emulated";
  texture.latency_cycles = 4;
  const auto gpu = invented::h100({texture});
  EXPECT_THAT(shown(gpu, View::rows),
              AllOf(HasSubstr("1.05 Ttexel/s"), HasSubstr("filtering equivalent 9.40 TFLOP/s"),
                    HasSubstr("emulated"), HasSubstr("4.0 cycles")));
  EXPECT_THAT(shown(gpu), Not(HasSubstr("9.40")));
}

TEST(Terminal, NoLineIsWiderThanTheLimitAndNoFigureIsLost) {
  DeviceRecord cpu{.id = "cpu", .name = "AMD EPYC 9654 96-Core Processor", .units = 96};
  for (const char* id : {"fma.fp64.avx512", "mma.bf16.amx", "fma-abs-neg.fp32.scalar"}) {
    for (const auto& [units, scope] : {std::pair(1, "core"), std::pair(96, "all")}) {
      cpu.rows.push_back(invented::with_status(row(id, units, 1024, 2e9, scope), Status::disturbed,
                                               std::string(30, 'x') + std::string(200, ' ') + "y"));
    }
  }
  for (const View view : {View::ceilings, View::rows}) {
    const std::string text = shown(cpu, view);
    for (const std::string& line : split(text, "\n")) EXPECT_LE(length(line), 100) << line;
    EXPECT_THAT(text, AllOf(HasSubstr("at least 2.05 TFLOP/s"), HasSubstr("at least 197 TFLOP/s")));
  }
}

TEST(Terminal, ATableThatRunsOnShowsEachLineOnlyWhereItHasFigures) {
  const std::string wide(60, '1');
  Document page;
  page.table({.columns = {{"", Align::left}, {"left"}, {"right"}},
              .lines = {{.cells = {{"head"}, {wide}}},
                        {.cells = {{"tail"}, {}, {wide}}, .remarks = {{"remark"}}, .nested = true},
                        {.cells = {{"early"}, {"2"}}},
                        {.cells = {{"bare"}}}}});
  EXPECT_THAT(split(to_terminal(page), " \n"),
              testing::ElementsAre("left", "head", wide, "early", "2", "bare", "right", "head",
                                   "tail", wide, "remark"));
}

Run run_named(const std::string& text) {
  Run run = invented::run_of({invented::cpu({row("fma.fp64.avx", 2, 16, 4e9)})});
  run.devices[0].name = text;
  return run;
}

TEST(Text, CannotSteerATerminal) {
  EXPECT_THAT(to_terminal(describe(run_named("a\033[2J\r\nb\xC2\x9B!\xFF"))),
              HasSubstr("a [2J  b !\xEF\xBF\xBD"));
}

TEST(Text, StaysTextInMarkdown) {
  EXPECT_THAT(to_markdown(describe(run_named("<b>[x](y)|*z*"))),
              HasSubstr("&lt;b&gt;\\[x\\](y)\\|\\*z\\*"));
}

TEST(Text, StaysTextInCsv) {
  EXPECT_THAT(to_csv(run_named("=cmd(\"a,b\")")),
              HasSubstr(",\"'=cmd(\"\"a,b\"\")\",fma.fp64.avx,"));
}

TEST(Csv, HasALineForEachRowWithExactFiguresAndEmptyCellsForMissingOnes) {
  const auto lines = split(to_csv(invented::checked({invented::healthy_h100()})), "\n");
  ASSERT_EQ(lines.size(), invented::healthy_h100().rows.size() + 1);
  EXPECT_THAT(lines[6], HasSubstr("read.dram,all,132,burst,random,ok,3210000000000,B/s,,,,"));
  EXPECT_THAT(lines[6], HasSubstr(",3352000000000,met,"));
}

}  // namespace
}  // namespace peakbench::results
