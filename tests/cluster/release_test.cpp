// The release script's check of glibc symbol versions.
#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using Release = Program;

TEST_F(Release, AProgramThatNeedsANewerGlibcIsRefused) {
  const std::string check = "\"$SOURCE/scripts/check-glibc\" ";
  put("notes.txt", "GLIBC_2.99");
  expect_refusal(check + "2.28 .", "holds no program");
  EXPECT_EQ(output_of("cp \"$(command -v peakbench)\" ."), "");
  expect_refusal(check + "2.9 .", "which is newer than 2.9");
  EXPECT_EQ(shell(check + "2.100 .").code, 0);
}

}  // namespace
}  // namespace peakbench::cli
