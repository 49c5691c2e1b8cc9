#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "core/errors.h"
#include "results/pictures/axes.h"
#include "results/pictures/claim_bars.h"
#include "results/pictures/html.h"
#include "results/pictures/layout.h"
#include "results/pictures/roofline_svg.h"
#include "results/pictures/trace_charts.h"
#include "tests/results/invented_roofs.h"

namespace peakbench::results {
namespace {

using invented::find_row;
using invented::run_of;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Where the mark is whose tip starts with these words.
Spot mark_at(const std::string& svg, const std::string& tip) {
  const std::size_t start = svg.rfind('(', svg.find("<title>" + tip)) + 1;
  return {std::stod(svg.substr(start)), std::stod(svg.substr(svg.find(' ', start)))};
}

TEST(Svg, MarksLieWhereTheLogarithmsOfTheirFiguresPutThem) {
  DeviceRecord cpu = invented::roofed_cpu();
  // FP64 FMA has its ridge at 4 FLOP/B and 256 GFLOP/s, and FP32 FMA at twice both.
  cpu.points = {{.name = "kernel", .flops = 32e9, .bytes = 2e9, .seconds = 1, .type = Type::fp64}};
  const std::string svg = to_svg(run_of({cpu}));
  const Spot fp64 = mark_at(svg, "fma.fp64.avx512");
  const Spot fp32 = mark_at(svg, "fma.fp32.avx512");
  ASSERT_GT(fp32.x, fp64.x);
  ASSERT_LT(fp32.y, fp64.y);
  EXPECT_NEAR(mark_at(svg, "kernel").x, fp64.x + 2 * (fp32.x - fp64.x), 0.5);
  EXPECT_NEAR(mark_at(svg, "kernel").y, fp64.y - 3 * (fp32.y - fp64.y), 0.5);
}

TEST(Svg, RoofsShareALabelOnlyIfTheyShareAFigure) {
  EXPECT_THAT(to_svg(run_of({invented::roofed_gpu()})),
              AllOf(HasSubstr(">FP16, BF16 FMA<"), HasSubstr(">BF16 tensor<"),
                    HasSubstr(">FP16 tensor<"), Not(HasSubstr("sparse"))));
}

TEST(Svg, DisturbedRowsAreLowerBoundsAndFailedOnesAreAbsent) {
  DeviceRecord gpu = invented::roofed_gpu();
  find_row(gpu, "read.l2").status = Status::disturbed;
  for (const char* id : {"mma.tf32.wgmma", "sweep.fp32.cuda.64"}) {
    find_row(gpu, id) = invented::with_status(find_row(gpu, id), Status::failed, "wrong");
  }
  EXPECT_THAT(to_svg(run_of({gpu})),
              AllOf(HasSubstr("L2 read ≥ 7.80 TB/s"), HasSubstr("≥ at least"),
                    HasSubstr("cuda.32:"), Not(HasSubstr("cuda.64:")), Not(HasSubstr("TF32"))));
}

TEST(Svg, ARunWithoutMemoryRowsGetsAMessageAndNoEmptyPicture) {
  const DeviceRecord bare = invented::cpu({invented::row("fma.fp64.avx", 2, 16, 4e9)});
  EXPECT_THAT([&] { to_svg(run_of({bare})); },
              testing::ThrowsMessage<BadInput>(HasSubstr("--suite peak,memory")));
  EXPECT_THAT(to_svg(run_of({bare, invented::roofed_gpu()})), HasSubstr("No roofline: no memory"));
  EXPECT_THAT(to_html(run_of({bare})), AllOf(HasSubstr("No roofline"), Not(HasSubstr("<svg"))));
}

TEST(Svg, AnyPositiveRatesGiveFiniteCoordinates) {
  std::mt19937 random(6);
  std::uniform_real_distribution<double> exponent(-300, 300);
  for (int trial = 0; trial < 10; ++trial) {
    DeviceRecord gpu = invented::roofed_gpu();
    gpu.points = {invented::stencil()};
    for (Row& row : gpu.rows) row.rate = std::pow(10.0, exponent(random));
    const std::string svg = to_svg(run_of({gpu}));
    EXPECT_THAT(svg, Not(testing::ContainsRegex("[\"(,]-?(nan|inf)")));
    EXPECT_LT(svg.size(), 100000);
  }
}

TEST(Pictures, NamesStayText) {
  const std::string name = "<b x=\"1\">&\x1b\xff\uFFFF";
  peakbench::Run run = run_of({invented::roofed_gpu()});
  run.devices[0].points = {invented::stencil()};
  run.host.name = run.devices[0].name = run.devices[0].points[0].name = name;
  run.devices[0].uuid = run.build.commit = run.time = name;
  run.command = run.warnings = {name};
  for (const std::string& page : {to_svg(run), to_html(run)}) {
    EXPECT_THAT(page, HasSubstr("&lt;b x=&#34;1&#34;&gt;&amp; \uFFFD\uFFFD"));
    for (const char* raw : {"<b x", "\x1b", "\xff", "\uFFFF"})
      EXPECT_THAT(page, Not(HasSubstr(raw)));
  }
}

TEST(Html, TheCommandIsQuotedForAShell) {
  peakbench::Run run = run_of({invented::roofed_cpu()});
  run.command = {"peakbench", "--filter", "fma.*", "--json", "it's $HOME"};
  EXPECT_THAT(to_html(run),
              HasSubstr(escaped(R"(peakbench --filter 'fma.*' --json 'it'\''s $HOME')")));
}

TEST(Html, OnlyWhatWasRecordedGetsAChart) {
  Row row = invented::sustained(invented::row("mma.bf16.wgmma", 132, 4096, 1.5e9), 700);
  const DeviceRecord gpu = invented::roofed_gpu();
  EXPECT_THAT(trace_charts(gpu, row), testing::IsEmpty());
  row.sustained->trace = {{.seconds = 0.1, .rate = 940e12, .sensors = {.power_w = 300}},
                          {.seconds = 2, .rate = 800e12, .sensors = {.power_w = 698}}};
  EXPECT_THAT(trace_charts(gpu, row),
              testing::ElementsAre(AllOf(HasSubstr("940 → 800"), HasSubstr("burst, 946")),
                                   AllOf(HasSubstr("Power (W)"), HasSubstr("limit, 700"))));
}

TEST(Html, ABarIsTheShareOfItsClaimAndALowerBoundHasNone) {
  DeviceRecord gpu = invented::roofed_gpu();
  gpu.claims = {{.label = "Memory read", .rate = 4e12, .unit = "B/s"}};
  EXPECT_THAT(claim_bars(gpu), AllOf(HasSubstr("width:80.0%"), HasSubstr("left:100.0%")));
  gpu.claims[0].rate = 1.6e12;
  EXPECT_THAT(claim_bars(gpu), AllOf(HasSubstr("left:50.0%"), HasSubstr(">200%<")));
  find_row(gpu, "read.dram").lower_bound = true;
  EXPECT_EQ(claim_bars(gpu), "");
}

TEST(Html, EveryVerdictComesBeforeAnyPicture) {
  peakbench::Run run = run_of({invented::roofed_cpu(), invented::roofed_gpu()});
  run.check = Check{.verdict = Verdict::falls_short};
  run.devices[1].claims = {
      {.label = "FP32 FMA", .verdict = Verdict::falls_short, .reason = "Slow."}};
  const std::string page = to_html(run);
  EXPECT_LT(page.find("Verdict: short"), page.find("Slow."));
  EXPECT_LT(page.find("Slow."), page.find("<svg"));
}

TEST(Layout, SpreadLabelsKeepTheirOrderTheirGapAndTheirBounds) {
  EXPECT_THAT(spread_out({20, 50, 50, 90}, 10, 0, 100), testing::ElementsAre(20, 45, 55, 90));
  std::mt19937 random(6);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> wishes(1 + random() % 11);
    for (double& wish : wishes) wish = static_cast<double>(random() % 101);
    std::ranges::sort(wishes);
    double previous = -10;
    for (const double place : spread_out(wishes, 10, 0, 100)) {
      EXPECT_GE(place - previous, 10 - 1e-9);
      previous = place;
    }
    EXPECT_LE(previous, 100 + 1e-9);
  }
}

TEST(Layout, LabelsOfOneSpotAvoidEachOtherInsideThePlot) {
  const Box plot{0, 0, 400, 400};
  Obstacles obstacles(plot);
  std::vector<Box> placed;
  for (int label = 0; label < 8; ++label) {
    const Box box = obstacles.place({390, 10}, 8, 80, 14);
    EXPECT_DOUBLE_EQ(box.overlap(plot), 80 * 14);
    for (const Box& other : placed) EXPECT_EQ(box.overlap(other), 0);
    placed.push_back(box);
  }
}

}  // namespace
}  // namespace peakbench::results
