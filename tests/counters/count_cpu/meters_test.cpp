// Drives the real PAPI library with software-defined events that imitate each maker's counters.
#ifdef PEAKBENCH_HAS_SDE
#include "counters/papi/meters.h"

#include <sde_lib.h>

#include "tests/counters/count_cpu/counting.h"

namespace peakbench::counters::papi {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using enum Type;

// What an event adds for one instruction.
using Habit = int (*)(Type type, Op op, int lanes);

const std::map<std::string, Habit> habits{
    {"scalar64",
     [](Type t, Op op, int n) { return t == fp64 && n == 1 ? operations_per_element(op) : 0; }},
    {"packed64",
     [](Type t, Op op, int n) { return t == fp64 && n > 1 ? operations_per_element(op) : 0; }},
    {"flops64",
     [](Type t, Op op, int n) { return t == fp64 ? n * operations_per_element(op) : 0; }},
    {"flops32",
     [](Type t, Op op, int n) { return t == fp32 ? n * operations_per_element(op) : 0; }},
    {"flops", [](Type, Op op, int n) { return n * operations_per_element(op); }},
    {"lanes", [](Type, Op, int n) { return n; }},
    {"fma_flops", [](Type, Op op, int n) { return op == Op::fma ? 2 * n : 0; }},
    {"fma_lanes", [](Type, Op op, int n) { return op == Op::fma ? n : 0; }},
};
std::map<std::string, long long> counts;

std::string event(const std::string& name) { return "sde:::meters::" + name; }
Formula typed(const std::string& name) { return {name, {{event(name)}}}; }
Formula merged(const std::string& name) { return {name, {{event(name)}}, true}; }

void execute(Type type, Op op, int lanes, std::uint64_t times) {
  for (const auto& [name, habit] : habits) {
    counts[name] += habit(type, op, lanes) * static_cast<long long>(times);
  }
}

std::vector<KnownLoop> loops(Type type) {
  std::vector<KnownLoop> known;
  for (const Op op : {Op::add, Op::mul, Op::fma}) {
    for (const int lanes : {1, 4}) {
      known.push_back({op, "some", static_cast<double>(lanes),
                       [=](std::uint64_t trips) { execute(type, op, lanes, trips); }});
    }
  }
  return known;
}

class Meters : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    static papi_handle_t handle = papi_sde_init("meters");
    for (const auto& [name, habit] : habits) {
      papi_sde_register_counter(handle, name.c_str(), PAPI_SDE_DELTA, PAPI_SDE_long_long,
                                &counts[name]);
    }
  }

  void SetUp() override {
    if (const std::string why = test::refusal(version); !why.empty()) GTEST_SKIP() << why;
    if (!EventSet().add(event("flops"))) GTEST_SKIP() << "this PAPI has no sde component";
  }

  // Of 7 scalar FP64 additions, 800 FLOPs of FP64 FMAs and 40 of FP32 multiplications.
  static std::vector<Tally> tallies(const std::vector<Formula>& for_fp64,
                                    const std::vector<Formula>& for_fp32,
                                    const std::vector<Formula>& fmas = {}) {
    const std::vector<Meter> meters =
        choose_meters({for_fp64, fmas, loops(fp64)}, {for_fp32, fmas, loops(fp32)});
    for (auto& [name, count] : counts) count = 0;
    execute(fp64, Op::add, 1, 7);
    execute(fp64, Op::fma, 4, 100);
    execute(fp32, Op::mul, 4, 10);
    Readings readings;
    for (const auto& [name, count] : counts) readings[event(name)] = static_cast<double>(count);
    std::vector<Tally> all;
    for (const Meter& meter : meters) all.append_range(meter.tallies(readings));
    return all;
  }
};

TEST_F(Meters, EventsForEachWidthArePreferredAndLeaveTheFmasUnknown) {
  const Formula widths{"widths", {{event("scalar64"), 1, "scalar"}, {event("packed64"), 4, "avx"}}};
  EXPECT_THAT(tallies({merged("flops"), typed("flops64"), widths}, {typed("flops32")}),
              ElementsAre(Tally{fp64, {}, "scalar", 7}, Tally{fp64, {}, "avx", 800},
                          Tally{fp32, {}, {}, 40}));
}

TEST_F(Meters, OneEventForBothPrecisionsGivesOneJointTally) {
  EXPECT_THAT(tallies({merged("flops")}, {merged("flops")}, {merged("fma_flops")}),
              ElementsAre(Tally{fp64, fp32, {}, 847, 800}));
}

TEST_F(Meters, AnEventThatCountsTheOtherPrecisionTooDoesNotPassForItsOwn) {
  EXPECT_THAT(tallies({typed("flops"), merged("flops")}, {typed("flops32")}),
              ElementsAre(Tally{fp64, fp32, {}, 847}));
}

TEST_F(Meters, FmasCountedOnceAreDoubledByTheirOwnCount) {
  for (const char* fmas : {"fma_lanes", "fma_flops"}) {
    EXPECT_THAT(tallies({merged("lanes")}, {}, {merged("flops"), merged(fmas)}),
                ElementsAre(Tally{fp64, fp32, {}, 847, 800}));
  }
}

TEST_F(Meters, FmasCountedOnceWithNoCountOfTheirOwnAreRefused) {
  EXPECT_THAT(test::refusal([] { tallies({merged("lanes")}, {}); }),
              HasSubstr("cannot be corrected"));
}

}  // namespace
}  // namespace peakbench::counters::papi
#endif
