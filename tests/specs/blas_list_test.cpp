#include "specs/blas_list.h"

#include <gmock/gmock.h>

#include "core/errors.h"

namespace peakbench::specs {
namespace {

using testing::HasSubstr;

const std::string header = "layer,routine,n\n";
const std::string calls = "first,dgetrf,10\nsecond; last,dgetrf,20\n";

TEST(CallTable, ASumOrALineOfUnitsIsNamedAndNotCounted) {
  const CallList list = parse_call_list(header + ",,rows\n" + calls + "Total,,30\n", "list.csv");
  EXPECT_EQ(list.calls, parse_call_list("dgetrf n=10\ndgetrf n=20", "list.txt").calls);
  EXPECT_THAT(list.notes, testing::IsSupersetOf({HasSubstr("Line 2 "), HasSubstr("Line 5 ")}));
}

TEST(CallTable, ACallThatLacksItsRoutineIsRefused) {
  EXPECT_THAT([] { parse_call_list(header + calls + "third,,30\n", "list.csv"); },
              testing::ThrowsMessage<BadInput>(HasSubstr("line 4: it names no routine")));
}

}  // namespace
}  // namespace peakbench::specs
