// Threads, forks and execs under the real Callgrind, and the settings around it.
#ifdef PEAKBENCH_PROGRAMS
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>

#include "tests/counters/count_cpu/counting.h"

namespace peakbench::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class CallgrindProcesses : public UnderCallgrind {
 protected:
  // The additions of steps.c, when nothing is reported as uncounted.
  double additions(Words words) const {
    words.insert(words.begin(), steps_);
    const ProgramCount program = count(words);
    EXPECT_THAT(program.uncounted, testing::IsEmpty());
    const auto add = std::ranges::find(program.functions, "add", &Function::name);
    return add == program.functions.end() ? 0 : add->flops;
  }

  const std::string steps_ = built("steps");
};

TEST_F(CallgrindProcesses, ThreadsAddUp) {
  EXPECT_EQ(additions({"thread", "300000", "thread", "20000", "1000"}), 321000);
}

TEST_F(CallgrindProcesses, WorkBeforeAForkCountsOnce) {
  EXPECT_EQ(additions({"10000", "fork", "100", "fork", "1"}), 10000 + 2 * 100 + 4 * 1);
}

TEST_F(CallgrindProcesses, AThreadThatRunsThroughAForkCountsOnce) {
  EXPECT_EQ(additions({"thread", "3000000", "fork", "10"}), 3000020);
}

TEST_F(CallgrindProcesses, WorkBeforeEachOfSeveralExecsIsKept) {
  EXPECT_EQ(
      additions({"1000", "exec", steps_, "200", "exec", "env", "-i", steps_, "30", "fork", "2"}),
      1234);
}

TEST_F(CallgrindProcesses, SpawnedShellsAndTheirPipelinesAreFollowed) {
  const std::string steps = "'" + steps_ + "'";
  EXPECT_EQ(additions({"4000", "system", "cd /; " + steps + " 300 | " + steps + " 20", "1"}), 4321);
}

TEST_F(CallgrindProcesses, ALargeStackIsAllowed) {
  EXPECT_EQ(additions({"stack", "40000000", "5"}), 5);
}

TEST_F(CallgrindProcesses, AKilledChildIsReportedAsUncounted) {
  const ProgramCount program = count({steps_, "70", "killed", "500"});
  EXPECT_EQ(flops(program, Type::fp64), 70);
  EXPECT_THAT(program.uncounted, ElementsAre(HasSubstr("SIGKILL")));
}

TEST_F(CallgrindProcesses, AProgramThatValgrindCannotLoadIsNamedEvenIfAScriptHidesIt) {
  EXPECT_THAT(refusal([] { count({built("huge")}); }), HasSubstr("static arrays"));
  const ProgramCount program = count({steps_, "7", "system", "'" + built("huge") + "'; true"});
  EXPECT_EQ(flops(program, Type::fp64), 7);
  EXPECT_THAT(program.uncounted, ElementsAre(HasSubstr("could not load")));
}

TEST_F(CallgrindProcesses, AForkThatCannotBeSeenIsNeverCountedTwice) {
  const ProgramCount program = count({built("steps_stripped"), "1000", "fork", "1"});
  EXPECT_EQ(flops(program, Type::fp64), 1001);
  EXPECT_THAT(program.uncounted, Contains(HasSubstr("cannot be told from its parent's")));
}

// Sets a variable for as long as it lives.
class Setting {
 public:
  Setting(const char* name, const std::string& value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
  }
  ~Setting() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

 private:
  const char* name_;
  std::optional<std::string> before_;
};

TEST_F(CallgrindProcesses, OddPathsAndTheUsersValgrindOptionsChangeNothing) {
  const TemporaryFolder root;
  const fs::path folder = root.path() / "it's 100%p $HOME";
  fs::create_directory(folder);
  fs::copy(steps_, folder / "a %q b");
  std::ofstream(folder / ".valgrindrc") << "--collect-atstart=no\n";
  const Setting home("HOME", folder);
  const Setting temporary("TMPDIR", folder);
  const Setting options("VALGRIND_OPTS", "--leak-check=full");

  EXPECT_EQ(flops(count({folder / "a %q b", "10", "exec", steps_, "5"}), Type::fp64), 15);
}

TEST_F(CallgrindProcesses, ArgumentsAndExportedFunctionsPassThrough) {
  const Setting function("BASH_FUNC_module%%", "() { return 0; }");
  EXPECT_NO_THROW(
      count({"env", "bash", "-c", R"(module && [[ $0 == --log-file=x && $1 == *$'\n'* ]])",
             "--log-file=x", "a\n0x10 5\nfn=b"}));
}

class FindValgrind : public testing::Test {
 protected:
  // What the user is told of a Valgrind that answers so.
  [[nodiscard]] std::string told_of(const std::string& script) const {
    const fs::path path = folder_.path() / "valgrind";
    std::ofstream(path) << "#!/bin/sh\n" << script << '\n';
    fs::permissions(path, fs::perms::owner_all);
    const Setting named("PEAKBENCH_VALGRIND", path);
    std::string notice;
    const std::string why =
        refusal([&] { notice = *counters::open_callgrind_counter()->notice(); });
    return why + notice;
  }

  TemporaryFolder folder_;
};

TEST_F(FindValgrind, AnOldReleaseComesWithTheWayToANewOne) {
  EXPECT_THAT(told_of("echo valgrind-3.9.0"), HasSubstr("conda-forge"));
  EXPECT_THAT(told_of("echo valgrind-3.22.0"), HasSubstr("Valgrind 3.22.0 is"));
  EXPECT_THAT(told_of("echo valgrind-3.23.0"), Not(HasSubstr("conda-forge")));
}

TEST_F(FindValgrind, OneThatIsBrokenOrAbsentIsNamed) {
  EXPECT_THAT(told_of("echo no tool >&2; exit 1"), HasSubstr("not start Callgrind ('no tool')"));
  const Setting named("PEAKBENCH_VALGRIND", "/no/valgrind");
  EXPECT_THAT(refusal(counters::open_callgrind_counter), HasSubstr("'/no/valgrind', which is no"));
}

}  // namespace
}  // namespace peakbench::test
#endif
