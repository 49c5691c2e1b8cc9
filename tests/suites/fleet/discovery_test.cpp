// Finding GPUs, saying why some are missing, and taking turns at them.
#include <gmock/gmock.h>

#include "core/os/temporary_folder.h"
#include "gpu/diagnosis.h"
#include "suites/devices.h"
#include "tests/suites/fleet/fake_gpu.h"

namespace peakbench::suites {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Optional;

gpu::Discovery second_is_lost() {
  return gpu::open_each(3, [](int ordinal) {
    if (ordinal == 1) throw std::runtime_error("CUDA: unknown error");
    return std::make_unique<FakeGpu>(ordinal);
  });
}

TEST(Discovery, ALostGpuIsAWarningAndTheRestKeepTheirNumbers) {
  const Machine machine = open_devices({.names = {"gpu"}}, second_is_lost);
  ASSERT_EQ(machine.devices.size(), 2);
  EXPECT_EQ(machine.devices.back()->describe().id, "gpu2");
  EXPECT_THAT(machine.warnings, ElementsAre("gpu1 was NOT measured: CUDA: unknown error."));
}

TEST(Discovery, ALostGpuMattersOnlyIfItIsAskedFor) {
  EXPECT_THAT(open_devices({.names = {"GPU-A2"}}, second_is_lost).warnings, testing::IsEmpty());
  EXPECT_THAT([] { open_devices({.names = {"gpu1"}}, second_is_lost); },
              testing::ThrowsMessage<Unavailable>(HasSubstr("unknown error")));
}

TEST(Discovery, AnOldDriverIsToldBothVersionsAndOnlyWaysThatWork) {
  EXPECT_THAT(
      gpu::driver_too_old(12040, 13000),
      AllOf(HasSubstr("supports CUDA 12.4"), HasSubstr("with CUDA 13.0"), HasSubstr("rebuild")));
  EXPECT_THAT(gpu::driver_too_old(11040, 12080),
              AllOf(HasSubstr("11.4"), HasSubstr("12.8"), Not(HasSubstr("rebuild"))));
}

TEST(VisibleDevices, AnEntryThatCudaDropsIsNamed) {
  EXPECT_THAT(gpu::dropped_entries("0,9,1", 1), Optional(HasSubstr("from '9' on")));
  EXPECT_THAT(gpu::dropped_entries("GPU-ab,GPU-cd", 1), Optional(HasSubstr("'GPU-cd'")));
  EXPECT_THAT(gpu::dropped_entries("MIG-ab,MIG-cd", 1), Optional(HasSubstr("a run of its own")));
  for (const char* whole : {"1,0", "1, 0,", "0,1,-1,2", static_cast<const char*>(nullptr)}) {
    EXPECT_EQ(gpu::dropped_entries(whole, 2), std::nullopt);
  }
  EXPECT_THAT(gpu::no_gpu_shown(""), HasSubstr("CUDA_VISIBLE_DEVICES is ''"));
}

TEST(VisibleDevices, ARenumberedGpuSaysWhichItIs) {
  EXPECT_EQ(gpu::renumbering("0,5", 0), std::nullopt);
  EXPECT_EQ(gpu::renumbering(nullptr, 0), std::nullopt);
  EXPECT_THAT(gpu::renumbering("0,5", 1), Optional(HasSubstr("as 5.")));
  EXPECT_THAT(gpu::renumbering("MIG-ab", 0), Optional(HasSubstr("as MIG-ab.")));
}

// Locks belong to open files, so one process can play several ranks.
TEST(GpuTurns, ARankWaitsOnlyForAGpuOfTheSameUuid) {
  const TemporaryFolder folder;
  const Turns at_once{folder.path(), [](const std::string& id) { throw std::logic_error(id); }};
  auto first = std::make_optional(open_devices({{"gpu1"}, {}, at_once}, three_gpus));
  EXPECT_EQ(open_devices({{"gpu0", "gpu2"}, {}, at_once}, three_gpus).locks.size(), 2);

  std::vector<std::string> awaited;
  const Turns patient{folder.path(), [&](const std::string& id) {
                        awaited.push_back(id);
                        first.reset();
                      }};
  const std::vector<DeviceRecord> renumbered{{.id = "gpu0", .uuid = "GPU-a1"},
                                             {.id = "gpu0", .uuid = "GPU-a1"}};
  EXPECT_EQ(take_gpus(patient, renumbered).size(), 1);
  EXPECT_THAT(awaited, ElementsAre("gpu0"));
}

}  // namespace
}  // namespace peakbench::suites
