// Drives the real PAPI library with software-defined events that imitate good and bad counters.
#ifdef PEAKBENCH_HAS_SDE
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sde_lib.h>

#include <cmath>

#include "counters/papi/event_set.h"
#include "counters/papi/papi_source.h"
#include "tests/counters/kernels.h"

namespace peakbench::counters::papi {
namespace {

using testing::HasSubstr;

constexpr const char* total_event = "sde:::peakbench::total";
constexpr const char* packed_event = "sde:::peakbench::packed";
long long total_count = 0;
long long packed_count = 0;

// What the imitated counter adds for one instruction.
using Habit = std::function<double(Op op, int lanes)>;

double counts_flops(Op op, int lanes) { return lanes * operations_per_element(op); }
double counts_fma_once(Op /*op*/, int lanes) { return lanes; }

class PapiSde : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    static papi_handle_t handle = papi_sde_init("peakbench");
    papi_sde_register_counter(handle, "total", PAPI_SDE_DELTA, PAPI_SDE_long_long, &total_count);
    papi_sde_register_counter(handle, "packed", PAPI_SDE_DELTA, PAPI_SDE_long_long, &packed_count);
  }

  void SetUp() override {
    if (const auto why = test::refusal_of(version)) GTEST_SKIP() << *why;
    if (!EventSet().add(total_event)) GTEST_SKIP() << "this PAPI has no sde component";
  }

  // One instruction of each op in a trip. The 7 stands for the code around a loop.
  test::Loop loop(const std::vector<Op>& ops, int lanes) {
    return [this, ops, lanes](std::uint64_t trips) {
      total_count += 7;
      for (const Op op : ops) {
        total_count += std::llround(habit_(op, lanes) * static_cast<double>(trips));
        if (lanes > 1) packed_count += static_cast<long long>(trips) * operations_per_element(op);
      }
    };
  }

  Row count(const std::vector<Work>& declared, const std::vector<Op>& executed) {
    std::vector<KnownLoop> known;
    for (const Op op : {Op::add, Op::mul, Op::div, Op::fma}) {
      known.push_back({op, "scalar", 1, loop({op}, 1)});
      known.push_back({op, "256-bit", 4, loop({op}, 4)});
    }
    return test::verified(test::declaring(declared, loop(executed, 4)), [&] {
      return std::make_unique<PapiSource>([&](Type) { return choose_counter(candidates_, known); });
    });
  }

  Row count_fma(double declared = 8) { return count({{Op::fma, Type::fp64, declared}}, {Op::fma}); }

  void expect_unreliable(const std::string& fault) {
    const Row row = count_fma();
    EXPECT_FALSE(row.counted);
    EXPECT_THAT(row.uncounted.value_or(""), HasSubstr("FLOPS is unreliable: it " + fault));
  }

  Habit habit_ = counts_flops;
  std::vector<Formula> candidates_{{"FLOPS", {{total_event}}}};
};

TEST_F(PapiSde, ACounterOfFlopsIsNotDoubledAgain) {
  const Counted counted = count_fma().counted.value();
  EXPECT_EQ(counted.raw, counted.declared);
  EXPECT_EQ(counted.corrected, counted.declared);
  EXPECT_EQ(counted.correction, "none");
}

TEST_F(PapiSde, ACounterThatCountsAnFmaOnceIsDoubled) {
  habit_ = counts_fma_once;
  const Counted counted = count_fma().counted.value();
  EXPECT_EQ(counted.raw, counted.declared / 2);
  EXPECT_EQ(counted.corrected, counted.declared);
  EXPECT_EQ(counted.correction, "×2 FMA");
}

TEST_F(PapiSde, OnlyTheFmasOfAMixAreDoubled) {
  habit_ = counts_fma_once;
  const Row row = count({{Op::fma, Type::fp64, 8}, {Op::add, Type::fp64, 4}}, {Op::fma, Op::add});
  EXPECT_EQ(row.status, Status::ok);
  EXPECT_EQ(row.counted.value().raw * 1.5, row.counted->declared);
}

TEST_F(PapiSde, AWrongDeclarationCannotPassForAnFmaCorrection) {
  EXPECT_EQ(count_fma(16).status, Status::failed);
  habit_ = counts_fma_once;
  EXPECT_EQ(count_fma(4).status, Status::failed);
}

TEST_F(PapiSde, ACounterThatHalvesEverythingIsUnreliable) {
  habit_ = [](Op op, int lanes) { return counts_flops(op, lanes) / 2; };
  expect_unreliable("halves");
}

TEST_F(PapiSde, ACounterThatReadsZeroIsUnreliable) {
  habit_ = [](Op, int) { return 0; };
  expect_unreliable("reads zero");
}

TEST_F(PapiSde, ACounterThatOvercountsIsUnreliable) {
  habit_ = [](Op op, int lanes) { return counts_flops(op, lanes) * 1.03; };
  expect_unreliable("overcounts");
}

TEST_F(PapiSde, AMultiplexedCounterIsUnreliable) {
  habit_ = [run = 0](Op op, int lanes) mutable {
    return counts_flops(op, lanes) * (1 + (0.01 * (++run % 3 - 1)));
  };
  expect_unreliable("is multiplexed");
}

TEST_F(PapiSde, ACounterThatIgnoresLanesIsUnreliable) {
  habit_ = [](Op, int) { return 1; };
  expect_unreliable("undercounts (0.25 for each element of a 256-bit ADD)");
}

TEST_F(PapiSde, AnFmaMustCountOnceOrTwiceAndAlikeAtEveryWidth) {
  habit_ = [](Op op, int lanes) { return op == Op::fma ? 3 * lanes : lanes; };
  expect_unreliable("counts an FMA neither once nor twice");
  habit_ = [](Op op, int lanes) { return lanes == 1 ? counts_flops(op, lanes) : lanes; };
  expect_unreliable("counts an FMA differently");
}

TEST_F(PapiSde, AbsentAndUnreliableEventsGiveWayToWeightedNativeOnes) {
  habit_ = [](Op op, int lanes) { return lanes == 1 ? counts_flops(op, lanes) : 0; };
  candidates_ = {{"absent", {{"NO_SUCH_EVENT"}}},
                 {"scalar only", {{total_event}}},
                 {"native", {{total_event}, {packed_event, 4}}}};
  const Counted counted = count_fma().counted.value();
  EXPECT_EQ(counted.counter, "native");
  EXPECT_EQ(counted.corrected, counted.declared);
}

TEST_F(PapiSde, EventsInSeveralPassesAddUp) {
  const FlopCounter counter{.passes = {{{total_event}}, {{packed_event, 4}}}};
  EXPECT_EQ(counter.read([&] { loop({Op::add}, 4)(10); }), 7 + 40 + 40);
}

TEST_F(PapiSde, WithNoEventItSaysThatPapiDoesNotKnowTheCpu) {
  candidates_ = {{"absent", {{"NO_SUCH_EVENT"}}}};
  EXPECT_THAT(count_fma().uncounted.value_or(""), HasSubstr("knows no FLOP event of this CPU"));
}

TEST_F(PapiSde, RowsThatItCannotCountAreLeftWithAReason) {
  const auto reason = [&](Op op, Type type) {
    return count({{op, type, 4}}, {op}).uncounted.value_or("");
  };
  EXPECT_THAT(reason(Op::sqrt, Type::fp64), HasSubstr("square root"));
  EXPECT_THAT(reason(Op::mma, Type::bf16), HasSubstr("only FP64 and FP32"));
  EXPECT_EQ(reason(Op::div, Type::fp64), "");
  habit_ = [](Op op, int lanes) { return counts_flops(op, lanes) * (op == Op::div ? 4 : 1); };
  EXPECT_THAT(reason(Op::div, Type::fp64), HasSubstr("does not count a divide as 1"));
}

}  // namespace
}  // namespace peakbench::counters::papi
#endif
