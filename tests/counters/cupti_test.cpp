#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "counters/cupti/metric_rules.h"
#include "tests/counters/kernels.h"
#ifdef PEAKBENCH_HAS_CUPTI
#include "counters/cupti/api.h"
#include "counters/cupti/chip.h"
#endif

namespace peakbench::counters::cupti {
namespace {

using test::refusal_of;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(MetricRules, ATensorTypeAddsItsTotalsAndNotTheirSubsets) {
  const std::string stem = "sm__ops_path_tensor_src_fp16";
  const Rule rule =
      rule_for(Op::mma, Type::fp16,
               {stem + "_dst_fp16", stem + "_dst_fp32", stem + "_dst_fp32_sparsity_on"});
  EXPECT_THAT(rule.counters, ElementsAre(stem + "_dst_fp16", stem + "_dst_fp32"));
  EXPECT_EQ(rule.unit, CountUnit::operation);
}

TEST(MetricRules, AChipWithoutTheCounterIsRefusedWithAReason) {
  EXPECT_EQ(refusal_of([] { rule_for(Op::mma, Type::fp8, {}); }),
            "this chip has no counter for mma.fp8");
}

#ifdef PEAKBENCH_HAS_CUPTI

// What a chip's kernels can do, by the first letters of its name.
std::vector<Work> work_of(const std::string& chip) {
  using enum Type;
  std::vector<Work> work{{Op::fma, fp16},     {Op::fma, bf16},      {Op::fma, int32},
                         {Op::add, int32},    {Op::dot, int8},      {Op::tex, fp32},
                         {Op::to_fp32, fp16}, {Op::to_fp32, int32}, {Op::to_fp16, fp32}};
  for (const Op op : {Op::add, Op::mul, Op::fma, Op::fma_abs_neg, Op::div, Op::sqrt}) {
    work.insert(work.end(), {{op, fp64}, {op, fp32}});
  }
  for (const Op op : {Op::rcp, Op::rsqrt, Op::exp2, Op::sin}) work.push_back({op, fp32});
  if (chip.starts_with("TU11")) return work;  // no tensor cores
  work.insert(work.end(), {{Op::mma, fp16}, {Op::mma, int8}});
  if (chip.starts_with("TU")) return work;
  work.insert(work.end(), {{Op::mma, fp64}, {Op::mma, tf32}, {Op::mma, bf16}});
  for (const Type type : {tf32, fp16, bf16, int8}) work.push_back({Op::mma_sparse, type});
  if (!chip.starts_with("GA")) work.insert(work.end(), {{Op::mma, fp8}, {Op::mma_sparse, fp8}});
  return work;
}

TEST(CuptiHost, EveryChipHasAndCanScheduleTheCountersOfEveryRule) {
  if (const auto why = refusal_of(library)) GTEST_SKIP() << *why;
  ASSERT_THAT(chip_names(), testing::Contains("GH100"));
  for (const std::string& name : chip_names()) {
    if (name.starts_with("GV")) continue;  // older than the kernels and the range profiler
    const Chip chip{name};
    const std::set<std::string> available = chip.counters();
    std::set<std::string> counters{branch_counter};
    for (const Work& work : work_of(name)) {
      const auto collect = [&] {
        const Rule rule = rule_for(work.op, work.type, available);
        counters.insert(rule.counters.begin(), rule.counters.end());
      };
      EXPECT_EQ(refusal_of(collect), std::nullopt) << name;
    }
    EXPECT_FALSE(MetricSet(chip, {counters.begin(), counters.end()}).configuration().empty())
        << name;
  }
}

TEST(CuptiHost, AnUnknownCounterIsRefused) {
  if (const auto why = refusal_of(library)) GTEST_SKIP() << *why;
  EXPECT_THROW(MetricSet({"GH100"}, {"sm__no_such_counter"}), Unavailable);
}

TEST(CuptiErrors, EachRefusalHasItsOwnWords) {
  EXPECT_THAT(explain(CUPTI_ERROR_INSUFFICIENT_PRIVILEGES, ""),
              HasSubstr("NVreg_RestrictProfilingToAdminUsers=0"));
  EXPECT_THAT(explain(CUPTI_ERROR_HARDWARE_BUSY, ""), HasSubstr("dcgmi profile --pause"));
  EXPECT_THAT(explain(CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED, ""), HasSubstr("attached"));
  EXPECT_THAT(explain(CUPTI_ERROR_VIRTUALIZED_DEVICE_NOT_SUPPORTED, ""), HasSubstr("hypervisor"));
}

class OnGpuCupti : public testing::Test {
 protected:
  void SetUp() override {
    const auto open = [&] {
      gpu_.emplace("gpu0");
      gpu_->benchmarks.front().make(Operands::random);
      open_cupti();
    };
    if (const auto why = refusal_of(open)) GTEST_SKIP() << *why;
  }

  std::optional<test::RealRows> gpu_;
  suites::Verifier verifier_{{{"CUPTI", open_cupti}}};
};

TEST_F(OnGpuCupti, AgreesWithEveryRow) {
  for (const Benchmark& benchmark : gpu_->benchmarks) {
    Row row;
    verifier_.verify(benchmark, row);
    EXPECT_TRUE(row.counted && row.counted->agrees)
        << benchmark.row.id << ": " << row.reason.value_or(row.uncounted.value_or(""));
  }
}

TEST_F(OnGpuCupti, CatchesAWrongDeclaration) {
  for (const double factor : {0.5, 1.001, 2.0}) {
    for (Benchmark benchmark : {gpu_->benchmarks.front(), gpu_->benchmarks.back()}) {
      benchmark.work.front().operations *= factor;
      Row row;
      verifier_.verify(benchmark, row);
      EXPECT_TRUE(row.counted && row.status == Status::failed) << benchmark.row.id;
    }
  }
}

#endif

}  // namespace
}  // namespace peakbench::counters::cupti
