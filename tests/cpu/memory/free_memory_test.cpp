#include "cpu/memory/free_memory.h"

#include "core/errors.h"
#include "tests/cpu/fake_root.h"

namespace peakbench::cpu {
namespace {

class FreeMemory : public FakeRoot {
 public:
  FreeMemory() { put("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable: 8000 kB"); }
};

TEST_F(FreeMemory, IsWhatTheSystemHasWhereNoGroupLimitsIt) {
  put("proc/self/cgroup", "0::/job");
  put("sys/fs/cgroup/job/memory.max", "max");
  EXPECT_EQ(free_memory_bytes(root), 8000 * 1024U);
}

TEST_F(FreeMemory, ObeysTheTightestAncestorAndCountsCachedFilesAsFree) {
  put("proc/self/cgroup", "0::/job/step");
  put("sys/fs/cgroup/job/step/memory.max", "900000");
  put("sys/fs/cgroup/job/memory.max", "1000000");
  put("sys/fs/cgroup/job/memory.current", "700000");
  put("sys/fs/cgroup/job/memory.stat", "anon 400000\ninactive_file 200000\nactive_file 100000");
  EXPECT_EQ(free_memory_bytes(root), 600000U);
  put("sys/fs/cgroup/job/memory.high", "300000");
  EXPECT_EQ(free_memory_bytes(root), 0U);
}

TEST_F(FreeMemory, ObeysAVersionOneContainer) {
  put("proc/self/cgroup", "4:memory:/docker/abc");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "500000");
  put("sys/fs/cgroup/memory/memory.usage_in_bytes", "200000");
  put("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 50000");
  EXPECT_EQ(free_memory_bytes(root), 350000U);
}

TEST_F(FreeMemory, IsNeverGuessed) {
  put("proc/meminfo", "MemTotal: 9000 kB");
  EXPECT_THROW(free_memory_bytes(root), Unavailable);
}

}  // namespace
}  // namespace peakbench::cpu
