#include <gmock/gmock.h>

#include "cpu/cgroup.h"
#include "cpu/rapl.h"
#include "tests/cpu/machines/machines.h"

namespace peakbench::cpu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Quota = FakeSystem;

TEST_F(Quota, AContainerThatSees96CpusMeasuresTheSevenThatItMayUse) {
  put("proc/self/cgroup", "0::/");
  put("sys/fs/cgroup/cpu.max", "765000 100000");
  const Machine container = machine(intel(0x8F), Topology::synthetic("pack:2 core:24 pu:2"));
  EXPECT_THAT(plan_lines(container), ElementsAre(HasSubstr("core 1/1"), HasSubstr("all 7/7")));
  const DeviceRecord record = describe_machine(container);
  EXPECT_EQ(record.units, 7);
  EXPECT_EQ(record.units_present, 48);
  EXPECT_THAT(record.notes,
              ElementsAre("A quota allows 7.65 CPUs' worth of time, so 7 cores are measured."));
}

TEST_F(Quota, OneThatDoesNotBindIsNotMentioned) {
  put("proc/self/cgroup", "0::/");
  put("sys/fs/cgroup/cpu.max", "400000 100000");
  EXPECT_FALSE(machine(intel(0x8F), Topology::synthetic("core:16 pu:1"), "0-3").quota);
}

TEST_F(Quota, TheTightestAncestorCounts) {
  put("proc/self/cgroup", "0::/jobs/job:1/step");
  put("sys/fs/cgroup/jobs/cpu.max", "800000 100000");
  put("sys/fs/cgroup/jobs/job:1/cpu.max", "125000 50000");
  put("sys/fs/cgroup/jobs/job:1/step/cpu.max", "max 100000");
  put("sys/fs/cgroup/other/cpu.max", "1000 100000");
  EXPECT_EQ(cpu_quota(root), 2.5);
}

TEST_F(Quota, Version1IsFoundUnderTheHostsPathAndAnyOrderOfControllers) {
  put("proc/self/cgroup", "5:cpuset:/docker/ab\n4:cpuacct,cpu:/docker/ab\n0::/");
  put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000");
  std::filesystem::create_directory_symlink("cpu,cpuacct", root / "sys/fs/cgroup/cpu");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000");
  EXPECT_EQ(cpu_quota(root), 0.5);
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1");
  EXPECT_FALSE(cpu_quota(root));
}

TEST_F(Quota, ASystemWithoutControlGroupsHasNone) { EXPECT_FALSE(cpu_quota(root)); }

class Power : public FakeSystem {
 public:
  void zone(const std::string& place, const std::string& name, int joules) const {
    put(place + "/name", name);
    put(place + "/max_energy_range_uj", "1000000000");
    put(place + "/energy_uj", fmt::format("{}000000", joules));
  }

  void count(int first, int second) const {
    zone("intel-rapl:0", "package-0", first);
    zone("intel-rapl:0:0", "core", first);
    zone("intel-rapl-mmio:0", "package-0", first);
    zone("intel-rapl:1", "package-1", second);
    zone("intel-rapl:2", "psys", second);
  }
};

TEST_F(Power, EachPackageCountsOnceAlsoWhenItsCounterWraps) {
  count(100, 950);
  Rapl rapl(root);
  EXPECT_FALSE(rapl.power_w(1));
  count(300, 50);
  EXPECT_DOUBLE_EQ(rapl.power_w(3).value_or(0), 150);
}

TEST_F(Power, IsMissingAndNotLowWhereAPackageCannotBeRead) {
  EXPECT_FALSE(Rapl(root / "absent").power_w(1));
  count(100, 100);
  Rapl rapl(root);
  rapl.power_w(1);
  count(200, 200);
  std::filesystem::remove(root / "intel-rapl:1/energy_uj");
  EXPECT_FALSE(rapl.power_w(2));
}

}  // namespace
}  // namespace peakbench::cpu
