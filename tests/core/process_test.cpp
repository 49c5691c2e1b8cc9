// Real child processes, in a real temporary folder.
#include "core/os/process.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "core/errors.h"
#include "core/os/file.h"
#include "core/os/replayed_input.h"
#include "core/os/temporary_folder.h"

namespace peakbench {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class ChildProcess : public testing::Test {
 public:
  // The script finds the test's folder in $1.
  [[nodiscard]] Launch script(const std::string& text) const {
    return {.words = {"sh", "-c", text, "sh", folder.path()}, .output = Output::kept};
  }

  [[nodiscard]] std::string file(const std::string& name, const std::string& text,
                                 fs::perms permissions) const {
    const fs::path path = folder.path() / name;
    OutputFile(path).write(text);
    fs::permissions(path, permissions);
    return path;
  }

  // What the script prints from the input, and whether it may have waited for it.
  [[nodiscard]] std::pair<std::string, bool> fed(ReplayedInput& input,
                                                 const std::string& text) const {
    Launch launch = script(text);
    std::string printed;
    const bool waited = input.supply([&](int descriptor) {
      launch.input = descriptor;
      printed = run_process(launch).last_words;
    });
    return {printed, waited};
  }

  TemporaryFolder folder;
};

TEST(TemporaryFolder, IsPrivateAndGoesWithItsFiles) {
  fs::path path;
  {
    const TemporaryFolder folder;
    path = folder.path();
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
    OutputFile(path / "file").write("text");
  }
  EXPECT_FALSE(fs::exists(path));
}

TEST_F(ChildProcess, GetsItsArgumentsUntouched) {
  const Launch launch{.words = {"printf", "[%s]", "a b", "", "$HOME;*"}, .output = Output::kept};
  EXPECT_EQ(run_process(launch).last_words, "[a b][][$HOME;*]");
}

TEST_F(ChildProcess, FailureHasItsCauseAndLastWords) {
  const Ending failed = run_process(script("seq 100000; echo no input >&2; seq 100000; exit 7"));
  EXPECT_FALSE(failed.succeeded());
  EXPECT_EQ(failed.describe(), "exited with code 7");
  EXPECT_EQ(failed.last_words, "no input");
  const Ending killed = run_process(script("seq 100000; kill -KILL $$"));
  EXPECT_THAT(killed.describe(), HasSubstr("signal 9"));
  EXPECT_THAT(killed.last_words, testing::EndsWith("99999\n100000"));
  EXPECT_LT(killed.last_words.size(), 10000);
}

TEST_F(ChildProcess, ThatCannotStartIsRefusedWithTheCause) {
  const auto refusal = [](const std::string& word, const std::string& cause) {
    EXPECT_THAT([&] { run_process({.words = {word}}); }, ThrowsMessage<BadInput>(HasSubstr(cause)));
  };
  refusal("peakbench-no-such-program", "no such program");
  refusal("./app --size 3", "no shell");
  refusal(folder.path(), "a folder");
  refusal(file("plain", "#!/bin/sh\n", fs::perms::owner_read), "not executable");
  refusal(file("bare", "echo\n", fs::perms::owner_all), "needs a #! line");
  refusal(file("orphan", "#!/no/such/shell\n", fs::perms::owner_all), "interpreter");
}

TEST_F(ChildProcess, IsAwaitedWithTheChildrenThatOutliveIt) {
  const Ending ending = run_process(script("setsid sh -c 'sleep 0.2; echo late' & exit 0"));
  EXPECT_EQ(ending.last_words, "late");
  EXPECT_GE(ending.seconds, 0.2);
}

TEST_F(ChildProcess, ThatLeavesAServerRunningHasItNamed) {
  Launch launch = script("sleep 600 &");
  std::vector<Process> left;
  launch.on_lingering = [&](const std::vector<Process>& family) {
    left = family;
    for (const Process& process : family) kill(process.id, SIGTERM);
  };
  EXPECT_TRUE(run_process(launch).succeeded());
  EXPECT_THAT(left, testing::ElementsAre(testing::Field(&Process::name, "sleep")));
}

TEST_F(ChildProcess, ThatFailsTakesItsChildrenWithIt) {
  const Ending ending = run_process(script("sleep 600 & echo $!; exit 1"));
  EXPECT_FALSE(fs::exists("/proc/" + ending.last_words));
}

TEST_F(ChildProcess, WaitsForTheHookAndNeverRunsIfThatThrows) {
  Launch launch = script("echo $$; touch \"$1/ran\"");
  launch.before_start = [](pid_t /*id*/) { throw Unavailable("no counter"); };
  EXPECT_THROW(run_process(launch), Unavailable);
  pid_t seen = 0;
  launch.before_start = [&](pid_t id) {
    seen = id;
    EXPECT_FALSE(fs::exists(folder.path() / "ran"));
  };
  const Ending ending = run_process(launch);
  EXPECT_EQ(ending.last_words, std::to_string(seen));
}

TEST_F(ChildProcess, InheritsTheSurroundingsAsTheyWereNoted) {
  const auto earlier = std::signal(SIGUSR1, SIG_IGN);
  Launch launch = script("kill -USR1 $$; echo ${PEAKBENCH_LATER-unset} $(nproc)");
  std::signal(SIGUSR1, earlier);
  setenv("PEAKBENCH_LATER", "set", 1);
  launch.surroundings.environment.erase("OMP_NUM_THREADS");
  launch.surroundings.confine_to({*launch.surroundings.cpus().begin()});
  EXPECT_EQ(run_process(launch).last_words, "unset 1");
  unsetenv("PEAKBENCH_LATER");
}

TEST_F(ChildProcess, ReadsAFileFromTheSamePlaceInEveryRun) {
  const Descriptor source(open(file("in", "abcdef", fs::perms::owner_read).c_str(), O_RDONLY));
  lseek(source.get(), 2, SEEK_SET);
  ReplayedInput input(source.get(), folder.path() / "copy");
  for (int run = 0; run < 2; ++run) EXPECT_THAT(fed(input, "cat"), testing::Pair("cdef", false));
}

TEST_F(ChildProcess, ReadsAgainWhatCameThroughAPipeDuringTheFirstRun) {
  Pipe source;
  ASSERT_EQ(write(source.writer.get(), "early ", 6), 6);
  ReplayedInput input(source.reader.get(), folder.path() / "copy");
  ASSERT_EQ(write(source.writer.get(), "late", 4), 4);
  source.writer.reset();
  EXPECT_THAT(fed(input, "cat"), testing::Pair("early late", true));
  EXPECT_THAT(fed(input, "cat"), testing::Pair("early late", false));
}

TEST_F(ChildProcess, ThatReadsNothingIsNotHeldUpByAPipeThatStaysOpen) {
  const Pipe source;
  ReplayedInput input(source.reader.get(), folder.path() / "copy");
  for (int run = 0; run < 2; ++run) EXPECT_THAT(fed(input, "echo ok"), testing::Pair("ok", false));
}

}  // namespace
}  // namespace peakbench
