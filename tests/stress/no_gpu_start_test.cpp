// Commands that measure nothing never load the GPU's driver, which can take seconds.
#include "core/record_json.h"
#include "tests/cli/program.h"
#include "tests/stress/readers.h"

namespace peakbench::cli {
namespace {

class StandInDriver : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    put("run.json", to_json(stress::released_run()));
    for (const char* library : {"libcuda.so.1", "libnvidia-ml.so.1"}) {
      std::filesystem::create_symlink(STAND_IN_DRIVER, path(library));
    }
  }

  [[nodiscard]] bool is_loaded_by(const std::string& arguments) const {
    const Result result = shell("LD_LIBRARY_PATH=$PWD:$LD_LIBRARY_PATH peakbench " + arguments);
    EXPECT_THAT(result.code, testing::AnyOf(0, 1, 3)) << arguments << '\n' << result.err;
    return std::filesystem::remove(path("loaded"));
  }
};

TEST_F(StandInDriver, IsLoadedByACommandThatNeedsTheGpu) {
  if (HAS_CUDA == 0) GTEST_SKIP() << "this build has no CUDA";
  EXPECT_TRUE(is_loaded_by("list --device gpu"));
}

TEST_F(StandInDriver, IsNotLoadedWhereThereIsNothingToMeasure) {
  for (const char* arguments :
       {"--help", "--version", "check --help", "count --help", "spec", "spec h100-sxm",
        "report run.json --device gpu0 --json a --csv b --markdown c --html d --svg e",
        "check --from run.json", "compare run.json run.json", "flops dgemm m=9 n=9 k=9",
        "flops dgetrf n=9 --time 1s --from run.json", "list --device cpu"}) {
    EXPECT_FALSE(is_loaded_by(arguments)) << arguments;
  }
}

}  // namespace
}  // namespace peakbench::cli
