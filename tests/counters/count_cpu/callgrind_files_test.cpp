// Dumps and logs that a healthy run does not leave.
#ifdef PEAKBENCH_HAS_ZYDIS
#include <gmock/gmock.h>

#include <sstream>

#include "counters/callgrind/dump.h"
#include "counters/callgrind/log.h"

namespace peakbench::counters::callgrind {
namespace {

using testing::HasSubstr;

bool is_whole(const std::string& text) {
  std::istringstream dump(text);
  return read_blocks(dump, [](const Block&) {});
}

std::string diagnosis_of(const std::string& text) {
  std::istringstream log(text);
  return diagnosis(read_log(log, {})).value_or("");
}

TEST(CallgrindDump, OneThatIsCutOrDoesNotAddUpIsNotWhole) {
  const std::string body =
      "ob=(1) /a\nfn=(1) f\n0x10 5\ncfn=(2) g\ncalls=1 0x40\n0x12 900\n0x17 2\n";
  EXPECT_TRUE(is_whole(body + "totals: 7\n"));
  EXPECT_FALSE(is_whole(body + "totals: 8\n"));
  EXPECT_FALSE(is_whole(body));
}

TEST(CallgrindLog, AnUnknownInstructionOutsideAvx512IsNotBlamedOnIt) {
  const std::string why =
      diagnosis_of("vex amd64->IR: unhandled instruction bytes: 0xC4 0xE2 0x75 0x50 0xC2\n");
  EXPECT_THAT(why, HasSubstr("(0xC4 0xE2 0x75 0x50 0xC2)"));
  EXPECT_THAT(why, testing::Not(HasSubstr("512")));
}

TEST(CallgrindLog, TooManyThreadsGetALimitToKeepTo) {
  EXPECT_THAT(
      diagnosis_of("valgrind: the 'impossible' happened:\n   Max number of threads is too low\n"),
      HasSubstr("Run it with 500 or fewer"));
}

TEST(CallgrindLog, ValgrindsOwnErrorIsQuotedWithItsCause) {
  EXPECT_THAT(diagnosis_of("valgrind: the 'impossible' happened:\n   Too few threads\n\nmore\n"),
              HasSubstr("happened: Too few threads')"));
  EXPECT_EQ(diagnosis_of("==00:00:00:00.000 12== Callgrind, a call-graph profiler\n"), "");
}

}  // namespace
}  // namespace peakbench::counters::callgrind
#endif
