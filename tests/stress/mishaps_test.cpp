// Every command under a full disk, a closed pipe, a decimal-comma locale and Ctrl-C.
#include <sys/resource.h>

#include <csignal>

#include "core/record_json.h"
#include "tests/cli/program.h"
#include "tests/stress/readers.h"

namespace peakbench::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Case {
  std::string name;
  std::string arguments;
  std::string saves;  // the option that writes a file, if it has one
  bool measures = false;
  std::string program;  // for `count`, after every option

  friend std::ostream& operator<<(std::ostream& out, const Case& one) { return out << one.name; }
};

const std::string one_row = " --device cpu --filter 'mul.fp64.scalar'";

class Mishaps : public Program, public testing::WithParamInterface<Case> {
 protected:
  void SetUp() override {
    Program::SetUp();
    put("run.json", to_json(stress::released_run()));
    if (!GetParam().program.empty() && shell(saving()).code == 3) {
      GTEST_SKIP() << "nothing here can count a program";
    }
    put("saved", "old");
  }

  // Temporary files go where they would be noticed.
  static std::string saving() {
    const Case& one = GetParam();
    return "env TMPDIR=$PWD peakbench " + one.arguments +
           (one.saves.empty() ? "" : " " + one.saves + "saved") + one.program;
  }

  [[nodiscard]] bool saved_is_whole() const {
    return read_file(path("saved"), 64).ends_with("\n}\n");
  }
  void expect_no_litter() const { EXPECT_EQ(output_of("ls -A"), "run.json\nsaved\n"); }
};

TEST_P(Mishaps, AFullStandardOutputIsAnErrorThatLosesNoFile) {
  const Result result = shell(saving() + " >/dev/full");
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.err, HasSubstr("peakbench: cannot write to standard output: No space left"));
  EXPECT_EQ(saved_is_whole(), !GetParam().saves.empty());
}

// The limit on a file's size lets the trial write pass, as on a disk that fills during the work.
TEST_P(Mishaps, AFullDiskIsAnErrorThatKeepsTheOldFile) {
  if (GetParam().saves.empty()) GTEST_SKIP() << "it writes no file";
  const Result full = shell("mv saved old; ln -s /dev/full saved; " + saving());
  EXPECT_EQ(full.code, 2);
  EXPECT_THAT(full.err, HasSubstr("peakbench: cannot write saved: No space left"));
  ASSERT_EQ(shell("mv old saved").code, 0);
  if (!GetParam().program.empty()) return;  // the limit would hold for the counted program too
  EXPECT_THAT(shell("(prlimit --fsize=100 " + saving() + " 2>&1; echo code $?) | cat").out,
              testing::AllOf(HasSubstr("peakbench: cannot write"), HasSubstr("code 2")));
  EXPECT_EQ(read_file(path("saved"), 64), "old");
  expect_no_litter();
}

TEST_P(Mishaps, AClosedPipeIsNoErrorAndLosesNoFile) {
  const Result result = shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " + saving() + " >&4");
  EXPECT_THAT(result.code, testing::AnyOf(0, 1, 3));
  EXPECT_THAT(result.err, Not(HasSubstr("cannot write")));
  EXPECT_EQ(saved_is_whole(), !GetParam().saves.empty());
}

TEST_P(Mishaps, ADecimalCommaLocaleChangesNothing) {
  const std::string german = "LOCPATH=$PWD LC_ALL=de_DE ";
  if (shell("localedef -i de_DE -f ISO-8859-1 ./de_DE; " + german + "locale decimal_point").out !=
      ",\n") {
    GTEST_SKIP() << "needs the locales package";
  }
  const std::string show = GetParam().saves.empty() ? "" : "; cat saved";
  const std::string output = shell(german + saving() + show).out;
  if (GetParam().measures) {
    EXPECT_TRUE(saved_is_whole());
    EXPECT_THAT(output, Not(testing::ContainsRegex("[0-9],[0-9]{1,2} ")));
  } else {
    EXPECT_EQ(output, shell("LC_ALL=C " + saving() + show).out);
  }
}

TEST_P(Mishaps, CtrlCAtAnyMomentLeavesTheOldFileOrAWholeOne) {
  int stopped = 0;
  for (int microseconds = 200; microseconds < 300'000; microseconds = microseconds * 3 / 2) {
    put("saved", "old");
    const Result result = shell("timeout --preserve-status -k 100 -s INT " +
                                std::to_string(microseconds) + "e-6 " + saving());
    EXPECT_THAT(result.code, testing::AnyOf(0, 1, 3, 130)) << result.err;
    const bool kept = read_file(path("saved"), 64) == "old";
    EXPECT_TRUE(kept ? result.code == 130 || GetParam().saves.empty() : saved_is_whole());
    expect_no_litter();
    stopped += result.code == 130 ? 1 : 0;
  }
  if (stopped == 0) GTEST_SKIP() << "the command always finished before the signal came";
}

INSTANTIATE_TEST_SUITE_P(
    Each, Mishaps,
    testing::Values(
        Case{"help", "--help"}, Case{"spec", "spec h100-sxm"}, Case{"list", "list" + one_row},
        Case{"report", "report run.json", "--json "},
        Case{"check", "check --from run.json --claim fp64=33.5T --tolerance 2.5%", "--json "},
        Case{"compare", "compare run.json run.json", "--json "},
        Case{"flops", "flops dgetrf n=5046 --time 0.25s --from run.json", "--json "},
        Case{"measure", one_row, "--json ", true},
        Case{"verify", "verify" + one_row, "--json ", true},
        Case{"gbench", "gbench" + one_row, "--benchmark_out=", true},
        Case{"count", "count --from run.json --device cpu", "--json ", true, " -- true"}),
    [](const auto& one) { return one.param.name; });

// Passing the limit on a file's size raises a signal in the middle of the write.
TEST_F(Program, CtrlCInTheMiddleOfAWriteLeavesNoDraft) {
  const OutputFile file(path("saved"));
  const auto write = [&] {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGXFSZ, [](int /*signal*/) { std::raise(SIGINT); });
    const rlimit one_byte{1, 1};
    setrlimit(RLIMIT_FSIZE, &one_byte);
    try {
      file.write("more than a byte");
    } catch (const std::exception&) {
      std::_Exit(2);
    }
  };
  EXPECT_EXIT(write(), testing::KilledBySignal(SIGINT), "");
  EXPECT_EQ(output_of("ls -A"), "");
}

TEST_F(Program, CtrlCEndsTheWaitForAPipesReaderAndTheRestIsSaved) {
  const Result result = shell("mkfifo pipe; " + quick + R"( --json run.json --csv pipe &
    until test -s run.json; do sleep 0.05; done
    for try in $(seq 600); do kill -INT $! 2>/dev/null || break; sleep 0.1; done
    kill -KILL $! 2>/dev/null; wait $!)");
  EXPECT_EQ(result.code, 130);
  EXPECT_THAT(result.err, HasSubstr("cannot write pipe"));
  EXPECT_THAT(result.out, HasSubstr("mul.fp64"));
}

}  // namespace
}  // namespace peakbench::cli
