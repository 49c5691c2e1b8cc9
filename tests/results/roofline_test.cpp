#include "results/roofline.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "results/roofline_tables.h"
#include "tests/results/invented_roofs.h"

namespace peakbench::results {
namespace {

using invented::find_row;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> ids(const auto& roofs) {
  std::vector<std::string> all;
  all.reserve(roofs.size());
  for (const Roof& roof : roofs) all.push_back(roof.row->id);
  return all;
}

std::string tables_of(const DeviceRecord& device) {
  Document page;
  add_roofline_tables(page, device);
  return to_terminal(page);
}

TEST(Roofline, EachRoofIsTheFastestRowOnTheWholeDevice) {
  const DeviceRecord cpu = invented::roofed_cpu();
  const Roofline roofline(cpu);
  EXPECT_THAT(ids(roofline.compute), ElementsAre("fma.fp32.avx512", "fma.fp64.avx512",
                                                 "mul.fp32.avx512", "mul.fp64.avx512"));
  EXPECT_THAT(ids(roofline.memory), ElementsAre("read.l1", "read.l2", "read.l3", "triad-nt.dram"));
  EXPECT_DOUBLE_EQ(ridge(*roofline.find(RoofKind::vector, Type::fp64), roofline.outermost()), 4);
}

TEST(Roofline, SparseRowsDualIssueAndTheHostLinkAreNoRoofs) {
  const DeviceRecord gpu = invented::roofed_gpu();
  const Roofline roofline(gpu);
  EXPECT_EQ(roofline.find(RoofKind::matrix, Type::bf16)->row->id, "mma.bf16.wgmma");
  EXPECT_EQ(roofline.find(RoofKind::vector, Type::fp32)->row->id, "fma.fp32.cuda");
  EXPECT_THAT(ids(roofline.memory), ElementsAre("read.shared", "read.l1", "read.l2", "read.dram"));
}

TEST(Roofline, MulAddIsTheVectorRoofOnlyOfACpuWithoutFma) {
  DeviceRecord cpu = invented::cpu(
      {invented::row("mul.fp64.sse", 2, 2, 2.4e9), invented::row("mul+add.fp64.sse", 2, 4, 2.4e9)});
  EXPECT_EQ(Roofline(cpu).find(RoofKind::vector, Type::fp64)->label(), "FP64 MUL+ADD");
  cpu.rows.push_back(
      invented::with_status(invented::row("fma.fp64.sse", 2, 8, 2.4e9), Status::failed, "wrong"));
  EXPECT_EQ(Roofline(cpu).find(RoofKind::vector, Type::fp64), nullptr);
}

TEST(Roofline, ZerosAndSustainedRowsStandInOnlyUnderTheirName) {
  const Row burst = invented::row("mma.bf16.wgmma", 132, 4096, 1.75e9);
  const Row zeros = invented::on_zeros(invented::row("mma.bf16.wgmma", 132, 4096, 1.83e9));
  const auto label = [](std::vector<Row> rows) {
    return Roofline(invented::h100(std::move(rows))).compute.at(0).label();
  };
  EXPECT_EQ(label({zeros, invented::sustained(burst, 700), burst}), "BF16 tensor");
  EXPECT_EQ(label({zeros}), "BF16 tensor, zeros");
  EXPECT_EQ(label({invented::sustained(burst, 700)}), "BF16 tensor, sustained");
}

TEST(Roofline, APointIsBoundByMemoryLeftOfTheRidgeAndByItsRoofRightOfIt) {
  const DeviceRecord gpu = invented::roofed_gpu();
  const Roofline roofline(gpu);
  Point point = invented::stencil();
  EXPECT_EQ(roofline.place(point)->bound().label(), "Memory read");
  EXPECT_DOUBLE_EQ(roofline.place(point)->share(), 0.5);
  point.flops = 15 * point.bytes;
  EXPECT_EQ(roofline.place(point)->bound().label(), "FP64 FMA");
  point.roof = RoofKind::matrix;
  EXPECT_EQ(roofline.place(point)->bound().label(), "Memory read");
  point.level = "l2";
  EXPECT_EQ(roofline.place(point)->bound().label(), "FP64 tensor");
}

TEST(RooflineTables, ADisturbedRoofMakesItsRidgeABoundInTheRightDirection) {
  DeviceRecord cpu = invented::roofed_cpu();
  find_row(cpu, "fma.fp32.avx512").status = Status::disturbed;
  EXPECT_THAT(tables_of(cpu), HasSubstr(">=8.00"));
  cpu.points = {invented::stencil()};
  cpu.points[0].seconds = 0.5;
  find_row(cpu, "triad-nt.dram").status = Status::disturbed;
  EXPECT_THAT(tables_of(cpu),
              testing::AllOf(HasSubstr("<=4.00"), HasSubstr("~8.00"), HasSubstr("at most 50%")));
}

TEST(RooflineTables, APointAboveItsRoofIsShownAsItIsAndSaysSo) {
  DeviceRecord gpu = invented::roofed_gpu();
  gpu.points = {invented::stencil()};
  gpu.points[0].seconds /= 4;
  EXPECT_THAT(tables_of(gpu), testing::AllOf(HasSubstr("200%"), HasSubstr("above its roof")));
}

TEST(RooflineTables, APointWhoseRoofFailedIsKeptWithTheReason) {
  DeviceRecord gpu = invented::roofed_gpu();
  gpu.points = {invented::stencil()};
  Row& fma = find_row(gpu, "fma.fp64.cuda");
  fma = invented::with_status(fma, Status::failed, "wrong");
  EXPECT_THAT(tables_of(gpu), HasSubstr("Not placed: there is no fp64 vector roof"));
}

}  // namespace
}  // namespace peakbench::results
