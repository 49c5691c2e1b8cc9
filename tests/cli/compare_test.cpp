// `compare`, through the real program.
#include "core/record_json.h"
#include "tests/cli/program.h"
#include "tests/results/invented_roofs.h"

namespace peakbench::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class CompareCommand : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    std::filesystem::create_directories(path("runs/rack2"));
    save("runs/a.json", "node-a");
    save("runs/b.json", "node-b");
    save("runs/rack2/c.JSON", "node-c");
  }

  void save(const std::string& file, const std::string& host, double share = 1) const {
    peakbench::Run run = invented::run_of({invented::roofed_cpu(), invented::roofed_gpu()});
    run.host.name = host;
    run.devices[1].uuid = "GPU-of-" + host;
    for (Row& row : run.devices[1].rows) *row.rate *= share;
    put(file, to_json(run));
  }
};

TEST_F(CompareCommand, AFolderIsItsVisibleJsonFilesEachOnce) {
  put("runs/notes.txt", "not a run");
  put("runs/._a.json", "a resource fork");
  EXPECT_THAT(output_of("ln -s .. runs/rack2/up; peakbench compare runs runs/a.json runs/rack2"),
              HasSubstr("No outliers among the 6 devices"));
}

TEST_F(CompareCommand, TwoRunsAreShownSideBySide) {
  save("later.json", "node-a", 0.9);
  EXPECT_THAT(output_of("peakbench compare runs/a.json - <later.json"),
              testing::ContainsRegex("read.dram +3.20 +2.88 +TB/s +-10.0% +slower"));
}

TEST_F(CompareCommand, AnOutlierExitsOneAndIsNamedInEveryFormat) {
  save("runs/d.json", "node-d", 0.33);
  const Result result = shell("peakbench compare runs --json o.json --csv o.csv --markdown o.md");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.out, HasSubstr("Outlier: node-d gpu0, GPU-of-node-d, in runs/d.json"));
  EXPECT_THAT(output_of("grep Outlier o.md"), HasSubstr("GPU-of-node-d"));
  EXPECT_THAT(output_of("grep ^outlier o.csv | cut -d, -f4-6 | uniq"),
              "node-d,gpu0,GPU-of-node-d\n");
  EXPECT_THAT(output_of("cat o.json"), HasSubstr(R"("conclusion": "outliers")"));
}

TEST_F(CompareCommand, ADamagedFileIsNamedAndNeitherHidesTheRestNorPasses) {
  const Result cut = shell("head -c 900 runs/a.json >runs/cut.json; peakbench compare runs gone");
  EXPECT_EQ(cut.code, 2);
  EXPECT_THAT(cut.err, AllOf(HasSubstr("runs/cut.json"), HasSubstr("gone")));
  EXPECT_THAT(cut.out, AllOf(HasSubstr("3 x NVIDIA H100"), HasSubstr("2 inputs could not")));
  save("runs/d.json", "node-d", 0.33);
  EXPECT_EQ(shell("peakbench compare runs").code, 1);
}

TEST_F(CompareCommand, OneDeviceOfEachKindIsNoPass) {
  EXPECT_EQ(shell("peakbench compare runs/a.json").code, 3);
}

TEST_F(CompareCommand, BadUsageIsRefused) {
  expect_refusal("peakbench compare", "needs saved runs");
  expect_refusal("mkdir empty; peakbench compare empty", "no .json files");
  expect_refusal("peakbench compare runs --tolerance 0.05", "like 5%");
  expect_refusal("peakbench compare runs --json runs/b.json", "both input and output");
}

}  // namespace
}  // namespace peakbench::cli
