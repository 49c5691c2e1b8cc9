// The real program on this machine, confined and disturbed as it would be on a shared one.
#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include "core/record_json.h"
#include "core/sampler.h"
#include "core/text.h"
#include "cpu/cgroup.h"
#include "cpu/machine.h"
#include "cpu/peak_rows.h"
#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;

class ThisHost : public Program {
 protected:
  [[nodiscard]] DeviceRecord measured(const std::string& script) const {
    return run_from_json(output_of(script)).devices.at(0);
  }

  static inline const std::string held = quick + " --sustain 0.3s --json -";
  static inline const std::string taskset = fmt::format("taskset -c {} ", sched_getcpu());
};

TEST_F(ThisHost, TasksetConfinesTheRun) {
  const DeviceRecord cpu = measured(taskset + quick + " --json -");
  EXPECT_EQ(cpu.units, 1);
  for (const Row& row : cpu.rows) EXPECT_EQ(row.units, 1);
  expect_refusal(taskset + quick + " --cpus 0-1", "is not among those");
}

// A burst fits within a time slice, and so may still find the true peak.
TEST_F(ThisHost, ABusyNeighbourNeverLeavesALowPeakMarkedOk) {
  const DeviceRecord cpu = measured(fmt::format(
      "{0} timeout 120 sh -c 'while :; do :; done' & {0} {1}; code=$?; kill $!; exit $code",
      taskset, held));
  EXPECT_THAT(cpu.rows, Contains(testing::Field(&Row::regime, Regime::sustained)));
  for (const Row& row : cpu.rows) {
    if (row.status == Status::skipped || row.status == Status::disturbed) continue;
    EXPECT_EQ(row.regime, Regime::burst) << row.id;
    if (row.limit_per_cycle) {
      EXPECT_GT(row.per_cycle, 0.9 * *row.limit_per_cycle) << row.id;
    }
  }
}

TEST_F(ThisHost, AQuotaBelowOneCpuGivesBurstsAndNoSustainedRow) {
  std::filesystem::path group;
  for (const auto& folder : cpu::cgroup_folders("/", "cpu")) {
    if (exists(folder / "cpu.cfs_quota_us") || exists(folder / "cpu.max")) {
      group = folder / fmt::format("peakbench-{}", getpid());
    }
  }
  std::error_code refused;
  if (group.empty() || !create_directory(group, refused)) {
    GTEST_SKIP() << "needs the right to make a control group";
  }
  const Result result = shell(fmt::format(
      R"sh(cd '{}' && {{ echo 50000 >cpu.cfs_quota_us || echo 50000 >cpu.max; }} &&
           echo 0 >cgroup.procs || exit 77; {})sh",
      group.string(), held));
  std::filesystem::remove(group);
  if (result.code == 77) GTEST_SKIP() << "needs the right to set a quota";

  const DeviceRecord cpu = run_from_json(result.out).devices.at(0);
  EXPECT_EQ(cpu.units, 1);
  EXPECT_THAT(cpu.notes, Contains(HasSubstr("A quota allows 0.5 CPUs")));
  EXPECT_TRUE(std::ranges::any_of(cpu.rows, [](const Row& row) { return row.rate.has_value(); }));
  EXPECT_EQ(cpu.rows.back().regime, Regime::sustained);
  EXPECT_THAT(cpu.rows.back().reason.value_or(""), HasSubstr("quota below one CPU"));
}

TEST_F(ThisHost, AnotherMachinesTopologyIsPlannedAndNeverMeasured) {
  if (cpu::cpu_quota("/")) GTEST_SKIP() << "a quota would shorten the plan";
  const std::string other = "HWLOC_SYNTHETIC='pack:2 core:128 pu:2' ";
  const std::string plan = output_of(other + "peakbench list --device cpu --filter read.l1");
  EXPECT_THAT(plan, ContainsRegex("socket1 +128 +128 "));
  EXPECT_THAT(plan, ContainsRegex("smt +256 +512 [^\n]* 0-511\n"));
  for (const std::string& line : split(plan, "\n")) EXPECT_LE(line.size(), 100U) << line;
  const Result result = shell(other + quick);
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.out, HasSubstr("HWLOC_SYNTHETIC"));
}

cpu::Machine probed(const cpu::Processor& processor) {
  const auto topology = cpu::Topology::of_this_machine();
  cpu::Machine machine = cpu::plan_machine(processor, topology, topology.allowed_cpus(), "/");
  cpu::probe_machine(machine);
  return machine;
}

TEST_F(ThisHost, HardwareIsNotTakenForAnEmulator) {
  EXPECT_FALSE(probed(cpu::identify_processor()).processor.emulated);
}

#ifdef __x86_64__
TEST_F(ThisHost, AnUnknownCoresIssueWidthIsMeasured) {
  cpu::Processor unknown = cpu::identify_processor();
  unknown.id = {};
  const cpu::Machine machine = probed(unknown);
  const cpu::CoreKind kind = machine.scopes.front().kind;
  EXPECT_EQ(machine.issue_width(kind), machine.measured_issue_widths.at(kind));
  EXPECT_LE(machine.issue_width(kind), 12);
}

// The host plays a Xeon whose model number leaves the pipes open.
TEST_F(ThisHost, TheLimitFollowsTheMeasured512BitPipes) {
  cpu::Processor processor = cpu::identify_processor();
  if (!processor.has("AVX512F")) GTEST_SKIP() << "needs AVX-512";
  processor.id = {specs::Vendor::intel, 6, 0x55};
  cpu::Machine machine = probed(processor);
  const auto widest = [&] {
    const std::vector<Benchmark> all = cpu::peak_benchmarks(machine);
    return *std::ranges::find(all, "fma.fp64.avx512", [](const auto& one) { return one.row.id; });
  };
  const Row row = measure_burst(widest(), Operands::random);
  EXPECT_NE(row.status, Status::failed) << row.reason.value_or("");
  if (row.status == Status::ok) {
    EXPECT_GT(row.per_cycle, machine.half_wide_pipes ? 8 : 17);
  }
  for (const bool half : {false, true}) {
    machine.half_wide_pipes = half;
    EXPECT_EQ(widest().row.limit_per_cycle, half ? 16 : 32);
  }
}
#endif

}  // namespace
}  // namespace peakbench::cli
