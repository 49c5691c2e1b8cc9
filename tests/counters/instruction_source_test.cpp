#ifdef PEAKBENCH_HAS_ZYDIS
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "counters/papi/known_loops.h"
#include "counters/x86/single_step.h"
#include "tests/counters/kernels.h"

namespace peakbench::counters {
namespace {

using test::verified;

class Stepping : public testing::Test {
 protected:
  void SetUp() override {
    if (const auto why = test::refusal_of(open_instruction_counter)) GTEST_SKIP() << *why;
  }
};

TEST_F(Stepping, EveryRowOfThisCpuIsCountedExactly) {
  const test::RealRows cpu("cpu");
  ASSERT_FALSE(cpu.benchmarks.empty());
  for (const Benchmark& benchmark : cpu.benchmarks) {
    const Row row = verified(benchmark, open_instruction_counter);
    if (row.id == "mma.fp16.amx" && row.uncounted) continue;  // later than Zydis 4.0
    ASSERT_TRUE(row.counted) << row.id;
    EXPECT_EQ(row.status, Status::ok) << row.id;
    EXPECT_EQ(row.counted->corrected, row.counted->declared) << row.id;
  }
}

TEST_F(Stepping, OneOperationTooManyIsCaught) {
  test::RealRows cpu("cpu");
  cpu.benchmarks.front().work.front().operations += 1;
  EXPECT_EQ(verified(cpu.benchmarks.front(), open_instruction_counter).status, Status::failed);
}

TEST_F(Stepping, TheWrongTypeIsCaught) {
  const KnownLoop adds = papi::known_loops(Type::fp32).front();
  const Row row = verified(test::declaring({{Op::add, Type::fp64, adds.elements}}, adds.run),
                           open_instruction_counter);
  EXPECT_EQ(row.status, Status::failed);
  EXPECT_EQ(row.counted->raw, 0);
}

TEST_F(Stepping, TheCalibrationLoopsDoWhatTheyState) {
  for (const Type type : {Type::fp64, Type::fp32}) {
    for (const KnownLoop& loop : papi::known_loops(type)) {
      x86::Trace trace = x86::single_step([&] { loop.run(3); });
      EXPECT_EQ(trace.of(loop.op, type).elements, 3 * loop.elements) << loop.width;
    }
  }
}

TEST_F(Stepping, ABlockedSignalAndAnExceptionLeaveThingsAsTheyWere) {
  sigset_t trap;
  sigemptyset(&trap);
  sigaddset(&trap, SIGTRAP);
  pthread_sigmask(SIG_BLOCK, &trap, nullptr);
  EXPECT_THROW(x86::single_step([] { throw WrongResult("a trip is missing"); }), WrongResult);
  sigset_t after;
  pthread_sigmask(SIG_UNBLOCK, &trap, &after);
  EXPECT_TRUE(sigismember(&after, SIGTRAP));
  EXPECT_EQ(std::signal(SIGTRAP, SIG_DFL), SIG_DFL);
}

}  // namespace
}  // namespace peakbench::counters
#endif
