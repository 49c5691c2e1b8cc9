// The parts of the injection library that need no GPU.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <bitset>
#include <fstream>
#include <optional>
#include <random>
#include <thread>

#include "core/errors.h"
#include "core/os/temporary_folder.h"
#include "counters/cupti/busy_time.h"
#include "counters/cupti/injection/log_file.h"
#include "counters/cupti/injection/turn.h"
#include "counters/cupti/injection_settings.h"

namespace peakbench::counters::cupti {
namespace {

TEST(BusyTime, EqualsTheTicksThatAnyIntervalCovers) {
  std::mt19937 random(9);
  for (int trial = 0; trial < 200; ++trial) {
    BusyTime busy;
    std::bitset<512> ticks;
    std::uint64_t total = 0;
    for (int i = 0; i < 30; ++i) {
      const std::uint64_t start = random() % 470;
      const std::uint64_t end = start + random() % 40;
      for (std::uint64_t tick = start; tick < end; ++tick) ticks.set(tick);
      total += busy.add(start, end);
      ASSERT_EQ(total, ticks.count());
    }
  }
}

TEST(LaunchLog, TheFilesOfAllProcessesAddUpExactly) {
  const TemporaryFolder folder;
  for (int process = 0; process < 2; ++process) {
    LogFile log(folder.path());
    log.add(Seen::launch, " a|b ", {1, {0x1p52 + 1, 0.1}});
    log.save();
    log.add(Seen::launch, " a|b ");
    log.add(Seen::end, "");
    log.save();
  }
  const LaunchLog log = LaunchLog::read(folder.path());
  EXPECT_EQ(log.count(Seen::end), 2);
  EXPECT_EQ(log.count(Seen::launch), 4);
  EXPECT_THAT(log.of(Seen::launch).at(" a|b ").values, testing::ElementsAre(0x1p53 + 2, 0.2));
}

TEST(LaunchLog, AFileStaysSmallHoweverOftenItIsSaved) {
  const TemporaryFolder folder;
  LogFile log(folder.path());
  const std::string kernel(1U << 20U, 'k');
  for (int i = 0; i < 40; ++i) {
    log.add(Seen::launch, kernel);
    log.save();
  }
  EXPECT_LT(std::filesystem::directory_iterator(folder.path())->file_size(), 18U << 20U);
  EXPECT_EQ(LaunchLog::read(folder.path()).count(Seen::launch), 40);
}

TEST(LaunchLog, ALineCutShortIsRefused) {
  const TemporaryFolder folder;
  for (const char* text : {"launch 1 2 5", "launch 1 1 5 |ker", "launch 1 2 5 |kernel\n"}) {
    std::ofstream(folder.path() / "log") << text;
    EXPECT_THROW(LaunchLog::read(folder.path()), Unavailable) << text;
  }
}

TEST(Turn, ItsHolderLearnsOfAWaiterWhoThenComesFirst) {
  const TemporaryFolder folder;
  const std::filesystem::path lock = folder.path() / "lock";
  const std::filesystem::path mark = folder.path() / "mark";
  std::optional<Turn> turn(lock);
  EXPECT_FALSE(turn->awaited());
  const pid_t child = fork();
  if (child == 0) {
    const Turn next(lock);
    std::ofstream(mark).close();
    _exit(0);
  }
  while (!turn->awaited()) std::this_thread::yield();
  EXPECT_FALSE(exists(mark));
  turn.reset();
  turn.emplace(lock);
  EXPECT_TRUE(exists(mark));
  waitpid(child, nullptr, 0);
}

TEST(InjectionSettings, AUuidMatchesItsOwnBytesOnly) {
  std::array<char, 16> bytes{'\xab', 1};
  const char* text = "GPU-ab010000-0000-0000-0000-000000000000";
  EXPECT_TRUE(spells_uuid(text, bytes));
  bytes.back() = 1;
  EXPECT_FALSE(spells_uuid(text, bytes));
}

}  // namespace
}  // namespace peakbench::counters::cupti
