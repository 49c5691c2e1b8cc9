#include "results/points.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/errors.h"
#include "core/record_json.h"
#include "tests/results/invented_roofs.h"

namespace peakbench::results {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string figures = ",flops=8e9,bytes=16e9,seconds=0.01";

peakbench::Run with_points(const std::vector<std::string>& texts) {
  peakbench::Run run = invented::run_of({invented::roofed_cpu(), invented::roofed_gpu()});
  run.devices[1].uuid = "GPU-ab12";
  std::vector<PointRequest> requests(texts.size());
  std::ranges::transform(texts, requests.begin(), parse_point);
  add_points(run, requests);
  return run;
}

TEST(Points, TheWaysThatPeopleTypeOneGiveTheSamePoint) {
  for (const char* text :
       {"stencil,flops=8e9,bytes=16e9,seconds=0.01,type=fp64,device=gpu0",
        " stencil , Type = FP64, seconds=10ms, FLOPS=8G, bytes=16000000000, device=GPU0,",
        "stencil,flops=8.000 GFLOP,bytes=16GB,seconds=10000us,type=fp64,device=GPU-a",
        "stencil,device=GPU-AB12,flops=8E+09,bytes=16 G,seconds=1e-2,type=fp64,level=DRAM"}) {
    EXPECT_EQ(with_points({text}).devices[1].points, std::vector{invented::stencil()}) << text;
  }
}

TEST(Points, BytesMayBeBinary) {
  EXPECT_EQ(parse_point("k,flops=1,bytes=2 MiB,seconds=1,type=fp64").point.bytes, 2 << 20);
  EXPECT_THROW(parse_point("k,flops=1,bytes=2iB,seconds=1,type=fp64"), BadInput);
}

TEST(Points, ANameMayHoldCommasAndEqualsSigns) {
  EXPECT_EQ(parse_point("gemm<float, 4>,n=512" + figures + ",type=fp32").point.name,
            "gemm<float, 4>,n=512");
}

TEST(Points, TheRoofIsTheVectorOneWhereTheTypeCanHaveOne) {
  EXPECT_EQ(parse_point("k" + figures + ",type=bf16").point.roof, RoofKind::vector);
  EXPECT_EQ(parse_point("k" + figures + ",type=fp8").point.roof, RoofKind::matrix);
}

TEST(Points, ABadOneIsRefusedWithItsCause) {
  const std::string good = "k" + figures + ",type=fp64";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no flops, bytes, seconds or type"},
      {"k,flops=8GFLOP/s,bytes=1,seconds=1,type=fp64", "one second's work"},
      {"k,flops=8 GFLOPS,bytes=1,seconds=1,type=fp64", "one second's work"},
      {"k" + figures + ",type=fp8,device=cpu", "Choose type=fp64 or type=fp32"},
      {good.substr(2), "no name"},
      {"k" + figures, "no type"},
      {"k" + figures + ",type=double", "type=double is not one of fp64"},
      {"k,flops=8e9,bytes=0,seconds=1,type=fp64", "above zero"},
      {"k,flops=nan,bytes=1,seconds=1,type=fp64", "'nan'"},
      {"k,flops=1e300,bytes=1,seconds=1,type=fp64", "1e30"},
      {"k,flops=8e9,bytes=1,seconds=0,1,type=fp64", "no comma"},
      {good + ",flops=1", "flops twice"},
      {good + ",colour=red", "'colour'"},
      {std::string(max_point_name, 'k') + good, "shorten"},
      {good, "Give device=cpu or device=gpu0"},
      {good + ",device=gpu7", "'gpu7'"},
      {good + ",device=cpu,roof=matrix", "Choose roof=vector or roof=no-fma"},
      {good + ",device=gpu0,level=l3", "no l3 roof"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { with_points({bad.first}); }, ThrowsMessage<BadInput>(HasSubstr(bad.second)));
  }
}

TEST(Points, ANameIsUsedOncePerCommandAndReplacesASavedPoint) {
  const std::string text = "k" + figures + ",device=cpu,type=fp";
  EXPECT_THROW(with_points({text + "64", text + "32"}), BadInput);
  peakbench::Run saved = run_from_json(to_json(with_points({text + "64"})));
  add_points(saved, {parse_point(text + "32")});
  ASSERT_EQ(saved.devices[0].points.size(), 1);
  EXPECT_EQ(saved.devices[0].points[0].type, Type::fp32);
}

TEST(Points, ASavedPointThatTookNoTimeIsDamage) {
  peakbench::Run run = with_points({"k" + figures + ",device=cpu,type=fp64"});
  run.devices[0].points[0].seconds = 0;
  EXPECT_THROW(run_from_json(to_json(run)), BadInput);
}

}  // namespace
}  // namespace peakbench::results
