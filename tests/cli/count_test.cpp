// `peakbench count`, through the real program and whichever counter this machine has.
#include "core/record_json.h"
#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

// awk multiplies and adds in FP64, a million times each.
const std::string busy = R"(awk 'BEGIN { for (i = 0; i < 1e6; i++) x = i * 1.5; print "done" }')";

TEST_F(Program, CountRefusesWhatCannotWorkBeforeRunningAnything) {
  const std::string touch = " -- touch ran";
  expect_refusal("peakbench count", "needs -- and then a program");
  expect_refusal("peakbench count touch ran --time 2", "needs -- and then a program");
  expect_refusal("peakbench count touch -c ran", "go after --");
  expect_refusal("peakbench count -- ./absent", "no such program");
  expect_refusal("peakbench count --time soon" + touch, "not a duration");
  expect_refusal("peakbench count --bytes 1e40" + touch, "--bytes must be");
  expect_refusal("peakbench count --source perf" + touch, "papi, callgrind");
  expect_refusal("peakbench count --source cupti" + touch, "--device gpu0");
  expect_refusal("peakbench count --device cpu,gpu0" + touch, "one device");
  expect_refusal("peakbench count --device gpu99" + touch, "gpu99", 3);
  expect_refusal("peakbench count --json no/such/run.json" + touch, "cannot write");
  expect_refusal("peakbench count --from absent.json" + touch, "cannot read");
  expect_refusal("peakbench count --from \"$SOURCE/results/machines/h100.json\"" + touch, "a CPU");
  expect_refusal("echo | peakbench count -- touch ran /dev/fd/3 3<&0", "is a pipe");
  EXPECT_EQ(output_of("ls -A"), "");
  expect_refusal("mkfifo stream; peakbench count -- true stream", "stream is a pipe");
  expect_refusal("peakbench count -- true --input=stream", "stream is a pipe");
  expect_refusal("ln -s stream link; peakbench count -- true link", "link is a pipe");
  put("input.json", "mine");
  expect_refusal("peakbench count --json input.json -- cat input.json", "both input and output");
}

TEST_F(Program, CountSaysInItsHelpThatTheProgramRunsMoreThanOnce) {
  EXPECT_THAT(output_of("peakbench count --help"), HasSubstr("more than once"));
}

class Counting : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    const Result trial = shell("mkdir tmp; peakbench count --time 1 -- true");
    if (trial.err.contains("Callgrind cannot count here")) {
      GTEST_SKIP() << trial.err;
    }
  }

  static inline const std::string count = "TMPDIR=tmp peakbench count ";
};

TEST_F(Counting, AProgramIsCountedAndItsSavedRunShowsTheSame) {
  const Result result = shell(count + "--json run.json --csv a.csv -- " + busy);
  ASSERT_EQ(result.code, 0) << result.err;
  EXPECT_EQ("done\n" + output_of("peakbench report run.json --csv b.csv && cmp a.csv b.csv"),
            result.out);
  const peakbench::Run run = read_run(path("run.json"));
  EXPECT_GE(run.program->flops.total, 2e6);
  EXPECT_LT(run.program->flops.total, 1e7);
  EXPECT_GT(run.program->seconds, 0);
  EXPECT_EQ(output_of("ls -A tmp"), "");
  EXPECT_THAT(shell("peakbench compare run.json \"$SOURCE/results/machines/zen5.json\"").err, "");
  EXPECT_THAT(shell("peakbench check --from run.json --claim fp64=1k").out, Not(HasSubstr("awk")));
}

TEST_F(Counting, BytesPutTheProgramOnTheRooflineOfASavedRun) {
  const std::string from = "--from \"$SOURCE/results/machines/zen5.json\" ";
  const Result result = shell(count + from + "--time 1s --bytes 1GB --svg - -- " + busy);
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_THAT(result.out, testing::StartsWith("<?xml"));
  EXPECT_THAT(result.out, HasSubstr(">awk<"));
  EXPECT_THAT(result.err, testing::EndsWith("\ndone\n"));
  put("other.json", output_of("sed 's/AMD EPYC/Other/' \"$SOURCE/results/machines/zen5.json\""));
  expect_refusal(count + "--from other.json -- true", "would be timed on");
}

TEST_F(Counting, EveryRunGetsTheSameInputAndTheUsersOwnSurroundings) {
  const std::string script = "-- sh -c '{ cat; echo \" $MINE $1\"; } >>log' sh '--time $x'";
  ASSERT_EQ(shell("printf data | MINE=kept " + count + script).code, 0);
  EXPECT_EQ(output_of("uniq log; test $(wc -l <log) -ge 2"), "data kept --time $x\n");
  const std::string state = "grep -E 'SigIgn|SigBlk|Cpus_allowed:' /proc/self/status";
  EXPECT_THAT(shell("trap '' PIPE INT; " + count + "-- " + state).out,
              testing::StartsWith(output_of("trap '' PIPE INT; " + state)));
}

TEST_F(Counting, EveryRunReadsAnInheritedFileFromWhereTheShellLeftIt) {
  put("lines", "first\nsecond\n");
  ASSERT_EQ(shell("exec 7<lines; read -r _ <&7; " + count + "-- sh -c 'cat <&7 >>log'").code, 0);
  EXPECT_EQ(output_of("uniq -d log"), "second\n");
}

TEST_F(Counting, AnInheritedPipeThatTheFirstRunEmptiesIsRefused) {
  const Result result = shell("mkfifo pipe; exec 4<>pipe 3<pipe; echo >&4; unset MAKEFLAGS; " +
                              count + "-- sh -c 'read -r _ <&3'");
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.err, HasSubstr("serves only once"));
}

TEST_F(Counting, AFailureHasItsCauseAndNoRate) {
  const Result failed = shell(count + "--json run.json -- sh -c 'echo oops >&2; exit 9'");
  EXPECT_EQ(failed.code, 3);
  EXPECT_EQ(failed.out, "");
  EXPECT_THAT(failed.err, HasSubstr("oops\npeakbench: sh exited with code 9 in the timed run"));
  const Result again = shell(count + "-- mkdir once");
  EXPECT_EQ(again.code, 3);
  EXPECT_THAT(again.err, testing::ContainsRegex("in the counted run.*\n.*mkdir: .*once"));
  EXPECT_EQ(output_of("ls -A . tmp"), ".:\nonce\ntmp\n\ntmp:\n");
}

TEST_F(Counting, ASignalStopsTheProgramsWholeFamilyAndLeavesNoFiles) {
  const std::string script =
      "; rm -f id; " + count +
      "-- sh -c 'setsid sleep 600 & echo $! >id; wait' & until [ -s id ]; do sleep 0.05; done; "
      "kill -$signal $!; wait $!; echo $?; ls -A tmp; kill -0 $(cat id) || echo gone";
  for (const char* signal : {"signal=INT", "signal=TERM", "signal=HUP"}) {
    const Result result = shell(signal + script);
    EXPECT_EQ(result.out, "130\ngone\n") << signal;
  }
}

TEST_F(Counting, AProgramThatIgnoresTheSignalIsKilled) {
  EXPECT_EQ(shell(count + "-- sh -c 'trap \"\" TERM; echo $$ >id; sleep 600' & "
                          "until [ -s id ]; do sleep 0.05; done; kill $!; wait $!; echo $?; "
                          "ls -A tmp; kill -0 $(cat id) || echo gone")
                .out,
            "130\ngone\n");
}

}  // namespace
}  // namespace peakbench::cli
