// The runs of a real script, under an invented counter.
#include "suites/count.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "core/os/descriptor.h"
#include "core/os/file.h"
#include "core/os/temporary_folder.h"
#include "suites/count_source.h"

namespace peakbench::suites {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct FakeCounter : counters::ProgramCounter {
  [[nodiscard]] std::optional<std::string> notice() const override { return "It is slow."; }

  ProgramCount count(const counters::RunProgram& run, const fs::path& folder) override {
    scratch = folder;
    EXPECT_TRUE(fs::is_empty(folder));
    for (const char* pass : {"1", "2"}) {
      run({.wrapper = {"env", "WRAPPED=w"}, .environment = {{"PASS", pass}}});
    }
    return result;
  }

  [[nodiscard]] bool simulates() const override { return simulator; }

  bool simulator = false;
  ProgramCount result{.source = "fake"};
  fs::path scratch;
};

class CountedScript : public testing::Test {
 public:
  // The script's output goes to a log, with a mark of what is attached to each run.
  ProgramCount count(const std::string& script) {
    request.launch.words = {"sh", "-c", "exec >>\"$0\"; printf '[%s]' $WRAPPED$PASS; " + script,
                            folder.path() / "log"};
    return count_program(request, {.id = "cpu"}, counter);
  }

  [[nodiscard]] std::string log() const { return read_file(folder.path() / "log", 1); }

  TemporaryFolder folder;
  Descriptor nothing{open("/dev/null", O_RDONLY)};
  FakeCounter counter;
  std::vector<std::string> told;
  CountRequest request{.launch = {.input = nothing.get(), .output = Output::kept},
                       .tell = [this](const std::string& message) { told.push_back(message); },
                       .progress = [](const std::string& /*what*/) {}};
};

TEST_F(CountedScript, IsTimedFirstWithNothingAttached) {
  const ProgramCount program = count("[ -n \"$PASS\" ] || sleep 0.1");
  EXPECT_EQ(log(), "[][w1][w2]");
  EXPECT_GE(program.seconds, 0.1);
  EXPECT_TRUE(program.cpu_seconds);
  EXPECT_FALSE(program.time_given);
  EXPECT_FALSE(fs::exists(counter.scratch.parent_path()));
}

TEST_F(CountedScript, AGivenTimeAndBytesTakeThePlaceOfMeasuredOnes) {
  request.seconds = 2.5;
  request.bytes = 16e9;
  counter.result.bytes = 1;
  const ProgramCount program = count("");
  EXPECT_EQ(log(), "[w1][w2]");
  EXPECT_EQ(program.seconds, 2.5);
  EXPECT_EQ(program.bytes, 16e9);
  EXPECT_TRUE(program.time_given && program.bytes_given);
  EXPECT_FALSE(program.cpu_seconds);
}

TEST_F(CountedScript, IsTimedAgainIfItWaitedForItsInput) {
  Pipe source;
  request.launch.input = source.reader.get();
  request.launch.before_start = [&](pid_t /*id*/) {
    if (write(source.writer.get(), "data", 4) == 4) source.writer.reset();
  };
  count("cat");
  EXPECT_EQ(log(), "[]data[]data[w1]data[w2]data");
}

TEST_F(CountedScript, ThatIsQuickerUnderASimulatorDidLess) {
  const auto slow_in = [](const std::string& pass) {
    return "[ \"$PASS\" != '" + pass + "' ] || awk 'BEGIN { while (++i < 2e7); }'";
  };
  counter.simulator = true;
  EXPECT_THAT(count(slow_in("")).uncounted, ElementsAre(HasSubstr("so it did less")));
  EXPECT_THAT(count(slow_in("2")).uncounted, ElementsAre());
}

TEST_F(CountedScript, ThatFailsWhenTimedIsNotCounted) {
  EXPECT_THAT([&] { count("exit 4"); },
              ThrowsMessage<ProgramFailed>(HasSubstr("exited with code 4 in the timed run")));
  EXPECT_EQ(log(), "[]");
}

TEST_F(CountedScript, ThatFailsInASilentRunShowsWhyAndLeavesNoFiles) {
  try {
    count("[ -z \"$PASS\" ] || { seq 100 >&2; echo out.dat exists >&2; exit 1; }");
    FAIL() << "it went on";
  } catch (const ProgramFailed& failure) {
    EXPECT_THAT(failure.what(), HasSubstr("in the counted run"));
    ASSERT_EQ(failure.last_lines.size(), 20);
    EXPECT_EQ(failure.last_lines.back(), "out.dat exists");
  }
  EXPECT_FALSE(fs::exists(counter.scratch.parent_path()));
}

TEST_F(CountedScript, HasEachFlopUnderOneKeyAndNullForWhatIsUnseen) {
  counter.result.tallies = {{.type = Type::fp64, .path = "sse", .operations = 1},
                            {.type = Type::fp64, .path = "avx", .operations = 2},
                            {.type = Type::fp32, .operations = 0},
                            {.type = Type::fp16, .or_type = Type::bf16, .operations = 4},
                            {.type = Type::bf16, .operations = 8},
                            {.type = Type::int8, .operations = 16}};
  EXPECT_EQ(count("").flops,
            (FlopsByType{.fp64 = 3, .fp32 = 0, .bf16 = 8, .fp16_or_bf16 = 4, .total = 15}));
}

TEST_F(CountedScript, KeepsOnlyItsLeadingFunctions) {
  for (int flops = 1; flops <= 1000; ++flops) {
    counter.result.functions.push_back({.name = "f", .flops = static_cast<double>(flops)});
  }
  const std::vector<Function> functions = count("").functions;
  ASSERT_EQ(functions.size(), 50);
  EXPECT_EQ(functions.front().flops, 1000);
  EXPECT_EQ(functions.back().flops, 951);
}

TEST_F(CountedScript, ThatLoadsTheGpuDriverIsPointedToTheGpu) {
  EXPECT_THAT(count("").uncounted, testing::IsEmpty());
  // Any file in memory under the driver's name will do. The script ends once it has been seen.
  fs::copy_file("/bin/sh", folder.path() / "libcuda.so.1");
  request.tell = [&](const std::string& message) {
    told.push_back(message);
    OutputFile(folder.path() / "log.seen").write("");
  };
  const ProgramCount program =
      count(R"(cd "${0%/*}"; [ -z "$PASS" ] || timeout 60 ./libcuda.so.1 -c )"
            R"('until [ -e log.seen ]; do sleep 0.02; done')");
  EXPECT_THAT(told, ElementsAre(HasSubstr("--device gpu0")));
  EXPECT_EQ(program.uncounted, told);
}

TEST(CountSource, FitsTheDevice) {
  const auto titles = [](const char* id, ProgramSource source) {
    std::string text;
    for (const CounterOpener& opener : counters_for({.id = id}, source)) text += opener.title + " ";
    return text;
  };
  EXPECT_EQ(titles("cpu", ProgramSource::automatic), "PAPI Callgrind ");
  EXPECT_EQ(titles("cpu", ProgramSource::papi), "PAPI ");
  EXPECT_EQ(titles("cpu", ProgramSource::callgrind), "Callgrind ");
  EXPECT_EQ(titles("gpu1", ProgramSource::automatic), "CUPTI ");
  EXPECT_THROW(titles("gpu0", ProgramSource::callgrind), BadInput);
  EXPECT_THROW(titles("cpu", ProgramSource::cupti), BadInput);
}

TEST(CountSource, SaysWhyABetterOneIsNotUsed) {
  using Counter = std::unique_ptr<counters::ProgramCounter>;
  const CounterOpener absent{"PAPI", []() -> Counter { throw Unavailable("no PMU"); }};
  const CounterOpener present{"Fake", [] { return std::make_unique<FakeCounter>(); }};
  std::vector<std::string> told;
  const auto tell = [&](const std::string& message) { told.push_back(message); };
  EXPECT_NE(open_first({absent, present}, tell), nullptr);
  EXPECT_THAT(told,
              ElementsAre("PAPI cannot count here: no PMU. Fake counts instead.", "It is slow."));
  EXPECT_THAT([&] { open_first({absent}, tell); }, ThrowsMessage<Unavailable>(HasSubstr("no PMU")));
}

}  // namespace
}  // namespace peakbench::suites
