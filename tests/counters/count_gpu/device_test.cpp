// The injection library in a real program, on a real GPU.
#include <gmock/gmock.h>

#include "core/os/process.h"
#include "core/os/temporary_folder.h"
#include "counters/program_counter.h"
#include "tests/counters/count_gpu/counts.h"
#include "tests/counters/kernels.h"

namespace peakbench::counters::cupti {
namespace {

using testing::IsEmpty;

constexpr double launch_flops = 200'000;
constexpr double product_operations = 8192;

class OnGpuCount : public testing::Test {
 protected:
  void SetUp() override {
    const auto open = [&] {
      const suites::Machine machine = suites::open_devices({.names = {"gpu0"}});
      counter_ = open_cupti_counter(machine.devices.at(0)->describe().uuid.value_or(""));
    };
    if (const auto why = test::refusal_of(open)) GTEST_SKIP() << *why;
  }

  ProgramCount count(std::vector<std::string> steps) {
    steps.insert(steps.begin(),
                 std::filesystem::canonical("/proc/self/exe").replace_filename("known_gpu_work"));
    const TemporaryFolder folder;
    const auto run = [&](const Attachment& attachment) {
      Launch launch{.words = steps};
      for (const auto& [name, value] : attachment.environment) {
        launch.surroundings.environment[name] = value;
      }
      const Ending ending = run_process(launch);
      EXPECT_TRUE(ending.succeeded()) << ending.describe();
    };
    return counter_->count(run, folder.path());
  }

 private:
  std::unique_ptr<ProgramCounter> counter_;
};

TEST_F(OnGpuCount, CountsEveryKindOfLaunchExactly) {
  const ProgramCount program =
      count({"300", "fp64", "cooperative", "refused", "extended", "threads", "reset", "fp32"});
  EXPECT_EQ(operations(program, Type::fp32, "cuda"), 403 * launch_flops);
  EXPECT_EQ(operations(program, Type::fp64, "cuda"), launch_flops);
  EXPECT_EQ(operations(program, Type::fp16, "tensor"), 0);
  EXPECT_EQ(program.launches, 404);
  EXPECT_GT(program.kernel_seconds, 0);
  EXPECT_THAT(program.uncounted, IsEmpty());
  EXPECT_THAT(program.notes, IsEmpty());
}

TEST_F(OnGpuCount, CountsTensorWorkAndGraphs) {
  const ProgramCount program = count({"fp16-tensor", "int8-tensor", "graph", "fp32"});
  EXPECT_EQ(operations(program, Type::fp32, "cuda"), 7 * launch_flops);
  EXPECT_EQ(operations(program, Type::fp16, "tensor"), 3 * product_operations);
  EXPECT_EQ(operations(program, Type::int8, "tensor"), product_operations);
  EXPECT_EQ(program.launches, 11);
  EXPECT_THAT(program.uncounted, IsEmpty());
}

TEST_F(OnGpuCount, LoadingAKernelIsNotItsTraffic) {
  EXPECT_THAT(count({"fp32", "might-fail"}).bytes, testing::Optional(testing::Lt(4e6)));
}

TEST_F(OnGpuCount, CountsChildrenThatOverlapOrEndAbruptly) {
  const ProgramCount program = count({"fp32", "children", "fp32"});
  EXPECT_EQ(operations(program, Type::fp32, "cuda"), 4 * launch_flops);
  EXPECT_EQ(program.launches, 4);
  EXPECT_THAT(program.uncounted, IsEmpty());
}

}  // namespace
}  // namespace peakbench::counters::cupti
