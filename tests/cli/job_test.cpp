// The real program as a rank: under Open MPI, and with a launcher's variables set by hand.
#include <unistd.h>

#include "core/os/file_lock.h"
#include "core/os/rank.h"
#include "core/record_json.h"
#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

class Job : public Program {
 protected:
  static inline const std::string own_locks = "export PEAKBENCH_LOCK_DIR=$PWD; ";
  static inline const std::string as_rank = own_locks + "export PMI_RANK=1 PMI_SIZE=2; ";

  [[nodiscard]] std::string cpu_lock() const {
    return path("peakbench-" + std::to_string(geteuid()) + "-cpu.lock");
  }
};

TEST_F(Job, PathsExpandOutsideAJobToo) {
  EXPECT_EQ(output_of(quick + " --json '%h/%r-%%.json' >/dev/null; ls */*.json"),
            host_name() + "/0-%.json\n");
}

TEST_F(Job, RanksShareStandardOutputAndDevicesButNoFile) {
  const Result result = shell(as_rank + quick + " --json - --csv /dev/null --markdown a.md");
  EXPECT_THAT(result.out, HasSubstr("\"rank\": 1"));
  EXPECT_EQ(result.err, "peakbench: rank 1 writes a.rank1.md, because a.md has no %r.\n");
  EXPECT_EQ(output_of("ls *.md"), "a.rank1.md\n");
}

TEST_F(Job, AWaitingRankSaysSoMeasuresNothingAndCanBeInterrupted) {
  const FileLock held(cpu_lock(), [] {});
  // A shell makes its background commands ignore Ctrl-C, which env undoes.
  const Result result = shell(as_rank + "env --default-signal=INT " + quick +
                              " --json %r.json 2>said & until test -s said; do sleep 0.05; done; "
                              "kill -INT $!; wait $!; echo $?; cat said; ls *.json");
  EXPECT_EQ(result.out, "130\npeakbench: rank 1 on " + host_name() +
                            " waits for cpu, which another rank has.\n");
}

TEST_F(Job, ListingAndRunsOutsideAJobDoNotWait) {
  const FileLock held(cpu_lock(), [] {});
  EXPECT_THAT(output_of(as_rank + "peakbench list --device cpu"), HasSubstr("mul.fp64"));
  EXPECT_THAT(output_of(own_locks + quick), HasSubstr("mul.fp64"));
}

TEST_F(Job, ALockFileThatOthersCouldHoldOrRedirectIsRefused) {
  std::filesystem::create_symlink(path("target"), cpu_lock());
  expect_refusal(as_rank + quick, "PEAKBENCH_LOCK_DIR", 3);
  EXPECT_FALSE(std::filesystem::exists(path("target")));
  std::filesystem::remove(cpu_lock());
  put(cpu_lock(), "");
  expect_refusal(as_rank + "chmod 666 *.lock; " + quick, "not a private file", 3);
}

TEST_F(Job, TogetherNeedsAGpu) { expect_refusal(quick + " --together", "needs a GPU", 3); }

class OpenMpi : public Job {
 protected:
  static inline const std::string mpirun =
      own_locks +
      "OMPI_MCA_oob_tcp_if_include=lo mpirun --allow-run-as-root --oversubscribe --host "
      "localhost:3 ";

  void SetUp() override {
    Job::SetUp();
    if (shell("mpirun --version | grep 'Open MPI'").code != 0) GTEST_SKIP() << "needs Open MPI";
  }
};

TEST_F(OpenMpi, EachRankSavesItsOwnFileEvenWithNoRankInThePath) {
  const Result result =
      shell(mpirun + "-n 3 --bind-to none " + quick + " --json run.json --csv %h-%r.csv");
  ASSERT_EQ(result.code, 0) << result.err;
  for (int rank = 0; rank < 3; ++rank) {
    EXPECT_EQ(read_run(path(with_rank("run.json", rank))).host.rank, rank);
    EXPECT_TRUE(std::filesystem::exists(path(expand_path("%h-%r.csv", host_name(), rank))));
  }
  // Noise decides the verdict, but the files must be fit to compare.
  EXPECT_NE(shell("peakbench compare .").code, 2);
}

TEST_F(OpenMpi, RanksOfANodeTakeTurns) {
  // A rank keeps its turn while it writes, and a pipe makes it wait there for a reader.
  put("turns.sh",
      "mkfifo 0.json 1.json; " + mpirun + "-n 2 --bind-to none " + quick +
          " --markdown %r.md --json %r.json >/dev/null 2>said &\n"
          "for i in $(seq 1200); do grep -q 'waits for cpu' said && break; sleep 0.05; done\n"
          "grep -c 'waits for cpu' said\n"
          "cat 0.json >a.run & cat 1.json >b.run; wait; ls *.md");
  EXPECT_EQ(shell("sh turns.sh").out, "1\n0.md\n1.md\n");
}

TEST_F(OpenMpi, ARankBoundToOneCoreSaysSoAndHowToGetTheNode) {
  const Result whole =
      shell(mpirun + "--map-by ppr:1:node --bind-to none " + quick + " --json a.json");
  ASSERT_EQ(whole.code, 0) << whole.err;
  const DeviceRecord cpu = read_run(path("a.json")).devices.at(0);
  if (cpu.units < 2 || cpu.units != cpu.units_present) GTEST_SKIP() << "needs all of several cores";
  EXPECT_THAT(whole.out, Not(HasSubstr("confined")));
  const Result bound = shell(mpirun + "-n 1 --bind-to core " + quick);
  EXPECT_THAT(bound.out, HasSubstr("1 of " + std::to_string(cpu.units) + " cores allowed"));
  EXPECT_THAT(bound.out, HasSubstr("This rank is confined"));
}

}  // namespace
}  // namespace peakbench::cli
