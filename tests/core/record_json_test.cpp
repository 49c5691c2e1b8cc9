#include "core/record_json.h"

#include <gmock/gmock.h>

#include <random>

#include "core/errors.h"
#include "tests/results/invented.h"

namespace peakbench {
namespace {

using testing::HasSubstr;

Run sample() {
  Row load =
      invented::sustained(invented::row("fma.fp32.cuda", 132, 256, 1.98e9 / 7), 700, {"thermal"});
  load.sustained->trace = {{.seconds = 0.1, .rate = 1e12 / 3, .sensors = {.power_w = 650}}};
  load.slowest = {7, 5e11};
  Run run = invented::run_of({invented::h100({load})});
  run.devices[0].claims = {{.label = "FP32 FMA", .rate = 67e12, .verdict = Verdict::falls_short}};
  run.command = {"peakbench", "--filter", "\"[{\\"};
  return run;
}

std::string edited(const std::string& from, const std::string& to) {
  std::string text = to_json(sample());
  return text.replace(text.find(from), from.size(), to);
}

void expect_refusal(const std::string& text, const std::string& cause) {
  EXPECT_THAT([&] { run_from_json(text); }, testing::ThrowsMessage<BadInput>(HasSubstr(cause)));
}

TEST(RecordJson, ReadsBackExactly) { EXPECT_EQ(run_from_json(to_json(sample())), sample()); }

TEST(RecordJson, AMissingValueIsNull) {
  EXPECT_THAT(to_json(sample()), HasSubstr("\"spread\": null"));
}

TEST(RecordJson, AByteOrderMarkAndUnknownKeysChangeNothing) {
  EXPECT_EQ(run_from_json("\xEF\xBB\xBF" + edited("{", "{\"later\": [1],\r\n")), sample());
}

TEST(RecordJson, ANameThatIsNotUtf8DoesNotLoseTheRun) {
  auto run = sample();
  run.host.name = "caf\xE9";
  EXPECT_EQ(run_from_json(to_json(run)).host.name, "caf\xEF\xBF\xBD");
}

TEST(RecordJson, DamageIsNamedByItsKey) {
  expect_refusal(edited("\"sustained\",", "\"long\","),
                 "devices[0].rows[0].regime must be one of burst, sustained");
  expect_refusal(edited("\"scope\"", "\"scop\""), "devices[0].rows[0].scope is missing");
  expect_refusal(edited("\"units\": 132", "\"units\": 1e40"), "devices[0].units must be a whole");
  expect_refusal(edited("\"rate\": ", "\"rate\": -"), "rate is missing or not above zero");
  expect_refusal(edited("67000000000000.0", "0"), "claim on FP32 FMA");
}

TEST(RecordJson, AFigureThatWouldOverflowAShareIsRefused) {
  expect_refusal(edited("67000000000000.0", "1e-300"), "claim on FP32 FMA");
  expect_refusal(edited("\"per_cycle\": 256.0", "\"per_cycle\": 1e308"), "outside 1e-30 to 1e30");
  EXPECT_NO_THROW(run_from_json(edited("67000000000000.0", "1e300")));
}

TEST(RecordJson, OtherFilesAreRefusedForWhatTheyAre) {
  expect_refusal(edited("\"format\": 1", "\"format\": 2"), "newer peakbench");
  expect_refusal(" \n", "empty");
  expect_refusal("[1]", "no \"format\"");
  expect_refusal("host,device\n", "not valid JSON");
  expect_refusal(std::string(100000, '['), "nested more than 32");
}

TEST(RecordJson, EveryCutIsRefused) {
  const std::string text = to_json(sample());
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    EXPECT_THROW(run_from_json(text.substr(0, random() % (text.size() - 1))), BadInput);
  }
}

}  // namespace
}  // namespace peakbench
