// Input at a stated limit is read, and input past it is refused.
#include "core/record_json.h"
#include "core/record_limits.h"
#include "tests/cli/program.h"
#include "tests/stress/readers.h"

namespace peakbench::cli {
namespace {

using stress::released_run;
using testing::HasSubstr;

class Limits : public Program {
 protected:
  void expect_limit(std::size_t most, const auto& resize) const {
    peakbench::Run run = released_run();
    resize(run, most);
    EXPECT_NO_THROW(run_from_json(to_json(run)));
    resize(run, most + 1);
    put("large.json", to_json(run));
    expect_refusal("peakbench report large.json", "the limit is " + std::to_string(most));
  }

  static void repeat(auto& list, std::size_t count) { list.resize(count, list.front()); }
};

TEST_F(Limits, EveryKindOfInputRefusesWhatIsNoSuchFile) {
  put("run.json", to_json(released_run()));
  ASSERT_EQ(shell("truncate -s 100G huge; head -c 900000 /dev/zero | tr '\\0' 1 >line").code, 0);
  for (const std::string command :
       {"report ", "compare ", "check --from ", "check --from run.json --sheet ", "flops --file ",
        "flops dgetrf n=9 --time 1s --from "}) {
    const std::string reader = "timeout 100 peakbench " + command;
    expect_refusal(reader + "/dev/zero", "larger than the limit");
    expect_refusal(reader + "huge", "larger than the limit");
    expect_refusal("yes 2>/dev/null | " + reader + "-", "larger than the limit");
    expect_refusal(reader + "line", "line");
    expect_refusal("mkdir -p folder; " + reader + "folder", "folder");
  }
}

TEST_F(Limits, ANamedPipeIsReadAndOneInAFolderIsPassedOver) {
  put("run.json", to_json(released_run()));
  EXPECT_EQ(shell("mkfifo pipe.json; cat run.json >pipe.json & peakbench report pipe.json").out,
            shell("peakbench report run.json").out);
  EXPECT_THAT(shell("timeout 100 peakbench compare . --csv -").out, HasSubstr("run.json"));
}

TEST_F(Limits, ASavedRunsListsAndTexts) {
  using Record = peakbench::Run;
  expect_limit(max_devices, [](Record& run, auto count) { repeat(run.devices, count); });
  expect_limit(max_rows, [](Record& run, auto count) { repeat(run.devices[0].rows, count); });
  expect_limit(max_claims, [](Record& run, auto count) { repeat(run.devices[1].claims, count); });
  expect_limit(max_points, [](Record& run, auto count) { repeat(run.devices[1].points, count); });
  expect_limit(max_text_bytes,
               [](Record& run, auto count) { run.devices[0].rows[0].id.resize(count, 'x'); });
}

TEST_F(Limits, ASavedRunsNesting) {
  const auto nested = [](std::size_t levels) {
    return to_json(released_run())
        .insert(1, "\"later\":" + std::string(levels - 1, '[') + '1' +
                       std::string(levels - 1, ']') + ',');
  };
  EXPECT_EQ(run_from_json(nested(32)), released_run());
  put("deep.json", nested(33));
  expect_refusal("peakbench report deep.json", "nested more than 32");
}

TEST_F(Limits, ASheetsLinesWhateverEndsTheLast) {
  put("run.json", to_json(released_run()));
  const std::string check = " | peakbench check --from run.json --sheet -";
  const auto titles = [](int count) {
    return "{ yes title | head -n " + std::to_string(count) + "; printf FP64,34T; } 2>/dev/null";
  };
  EXPECT_THAT(shell(titles(499) + check).out, HasSubstr("FP64 FMA"));
  expect_refusal(titles(500) + check, "line 501: a sheet may have 500 lines");
}

TEST_F(Limits, NothingIsSavedThatWouldNotOpenAgain) {
  put("run.json", to_json(released_run()));
  expect_refusal(
      "yes FP16/BF16/FP8,900T 2>/dev/null | head -n 400 | peakbench check --from run.json --sheet "
      "-",
      "1000 claims");
  expect_refusal(
      "peakbench report run.json $(seq -f "
      "'--point k%g,flops=1G,bytes=1G,seconds=1,type=fp64,device=gpu0' 1000)",
      "1000 points");
}

}  // namespace
}  // namespace peakbench::cli
