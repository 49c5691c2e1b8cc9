#include <gmock/gmock.h>

#include <random>

#include "core/errors.h"
#include "cpu/arithmetic_kernel.h"
#include "cpu/memory/rows.h"
#include "cpu/peak_rows.h"
#include "tests/cpu/machines/machines.h"

namespace peakbench::cpu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using ThreadPlan = FakeSystem;

// Linux numbers every core's first thread before any second one.
Topology two_sockets(int cores_each) {
  return Topology::synthetic(
      fmt::format("pack:2 core:{} pu:2(indexes=2*{}:1*2)", cores_each, 2 * cores_each));
}

TEST_F(ThreadPlan, SocketsAndSmtAreScopesOfTheirOwnUpTo512Threads) {
  EXPECT_THAT(plan_lines(machine(intel(0xAD), two_sockets(128))),
              ElementsAre("core 1/1 [0] Granite Rapids", "all 256/256 [0-255] Granite Rapids",
                          "socket0 128/128 [0-127] Granite Rapids",
                          "socket1 128/128 [128-255] Granite Rapids",
                          "smt 256/512 [0-511] Granite Rapids"));
}

TEST_F(ThreadPlan, TwoThreadsOfOneCoreAreOneCore) {
  const Machine confined = machine(intel(0x55), two_sockets(4), "5,13");
  EXPECT_THAT(plan_lines(confined), ElementsAre("core 1/1 [5] Skylake-SP", "all 1/1 [5] Skylake-SP",
                                                "smt 1/2 [5,13] Skylake-SP"));
  EXPECT_EQ(describe_machine(confined).units, 1);
  EXPECT_EQ(describe_machine(confined).units_present, 8);
}

TEST_F(ThreadPlan, AnyMaskAndQuotaGiveOneAllowedThreadToACore) {
  const std::vector<Core> cores = two_sockets(128).cores();
  std::mt19937 random(7);
  for (int round = 0; round < 40; ++round) {
    std::set<int> allowed;
    for (auto left = 1 + (random() % 400); left > 0; --left) {
      allowed.insert(static_cast<int>(random() % 512));
    }
    const double quota = 1 + (static_cast<double>(random() % 4000) / 10);
    const std::vector<Scope> scopes = plan_threads(cores, allowed, quota);
    int in_sockets = 0;
    for (const Scope& scope : scopes) {
      std::set<int> own_cores;
      for (const int cpu : scope.cpus) {
        ASSERT_TRUE(allowed.contains(cpu));
        own_cores.insert(cpu % 256);
      }
      EXPECT_EQ(std::ssize(own_cores), scope.cores);
      EXPECT_EQ(std::ssize(scope.cpus) > scope.cores, scope.name == "smt");
      EXPECT_LE(std::ssize(scope.cpus), quota);
      if (scope.name.starts_with("socket")) in_sockets += scope.cores;
    }
    EXPECT_THAT(in_sockets, testing::AnyOf(0, scopes.at(1).cores));
  }
}

TEST_F(ThreadPlan, ALargeHostRunsFewMoreRowsByDefaultThanASmallOne) {
  const auto default_rows = [&](const Topology& topology) {
    const Machine host = machine(intel(0x8F), topology);
    return std::ranges::count_if(peak_benchmarks(host), &Benchmark::ceiling) +
           std::ranges::count_if(memory_benchmarks(host), &Benchmark::ceiling);
  };
  // FP64 FMA on each socket and with SMT, and a read of each socket's memory.
  EXPECT_EQ(default_rows(two_sockets(64)), default_rows(Topology::synthetic("core:4 pu:1")) + 5);
}

TEST(CpuList, ReadsWhatPeopleType) {
  const std::set<int> allowed{0, 1, 2, 3, 8, 9};
  for (const char* text : {"0-2,8", "8,0,1,2,2", " 0 - 2, 8\n", "0-3:2,1,8-9:2147483647"}) {
    EXPECT_EQ(format_cpu_list(parse_cpu_list(text, allowed)), "0-2,8") << text;
  }
  const auto refuses = [&](const char* text, const char* cause) {
    EXPECT_THAT([&] { parse_cpu_list(text, allowed); }, ThrowsMessage<BadInput>(HasSubstr(cause)));
  };
  for (const char* text : {"", "0,", "-1", "0-", "a", "0-1-2", "0x1", "0-3:0", "99999999999"}) {
    refuses(text, "such as 0-3,8");
  }
  refuses("3-1", "backwards");
  refuses("0-2147483647", "CPU 4 is not among those that this process may use (0-3,8-9)");
}

TEST(LargeTeam, AStrayProbeIsToleratedAndABusyNeighbourIsNot) {
  const auto contended = [](int cores, int shared) {
    std::vector<ThreadReading> readings;
    readings.reserve(cores);
    for (int cpu = 0; cpu < cores; ++cpu) {
      readings.push_back({cpu, 10, 0, 1, {3e9, true, cpu < shared ? 3.0 : 6.0}});
    }
    return combine_readings(readings, 1, cores, 6, ArithmeticKernel::tolerated_sharing).contended;
  };
  EXPECT_FALSE(contended(128, 2));
  EXPECT_TRUE(contended(128, 3));
  EXPECT_TRUE(contended(16, 1));
}

}  // namespace
}  // namespace peakbench::cpu
