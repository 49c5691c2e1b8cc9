// What is saved comes back whole: from this build, and from the first release.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <random>

#include "core/os/file.h"
#include "core/record_json.h"
#include "core/walk_fields.h"
#include "tests/stress/readers.h"

namespace peakbench::stress {
namespace {

using Json = nlohmann::json;

// released_run.json uses every key of release 0.1.0, and must never be written again.
TEST(ReleasedRun, OpensWithEveryValueInItsPlace) {
  const Json released = Json::parse(read_file(released_run_path, 1)).flatten();
  const Json now = Json::parse(to_json(released_run())).flatten();
  ASSERT_GT(released.size(), 500U);
  for (const auto& [path, value] : released.items()) {
    EXPECT_EQ(now.value(path, Json()), value) << path;
  }
}

TEST(ReleasedRun, GoesThroughEveryOutput) { EXPECT_TRUE(use_run(read_file(released_run_path, 1))); }

TEST(ReleasedRun, TheWordsThatOneFileCannotHoldAreKnownToo) {
  for (const char* word : {"ceilings", "rows", "counts"}) EXPECT_TRUE(from_name<View>(word));
  for (const char* word : {"fp64", "fp32", "tf32", "fp16", "bf16", "fp8", "int32", "int8"}) {
    EXPECT_TRUE(from_name<Type>(word)) << word;
  }
}

TEST(ReleasedRun, TheOrderOfKeysChangesNothing) {
  EXPECT_EQ(run_from_json(Json::parse(read_file(released_run_path, 1)).dump()), released_run());
}

std::string any_text(std::mt19937_64& random) {
  const std::array<std::string, 10> pieces{
      "a", " ", "\"", "\\", "\n", std::string(1, '\0'), "[{", "\u00e9", "\u2028", "\U0001F600"};
  std::string text;
  for (auto count = random() % 6; count > 0; --count) text += pieces.at(random() % pieces.size());
  return text;
}

template <class T>
void invent(T& value, std::mt19937_64& random) {
  if constexpr (is_optional<T>) {
    if (random() % 4 != 0) value.emplace();
  } else if constexpr (is_vector<T>) {
    value.resize(random() % 3);
  } else if constexpr (Named<T>) {
    value = static_cast<T>(random() % names(value).size());
  } else if constexpr (std::is_same_v<T, bool>) {
    value = random() % 2 == 0;
  } else if constexpr (std::is_integral_v<T>) {
    value = static_cast<T>(1 + (random() >> 34U));
  } else if constexpr (std::is_floating_point_v<T>) {
    const auto fraction =
        std::bit_cast<double>(std::bit_cast<std::uint64_t>(1.0) | random() >> 12U);
    value = std::ldexp(fraction, static_cast<int>(random() % 110) - 30);
  } else {
    value = any_text(random);
  }
}

// It fills whatever keys the record lists, so a new one is covered without a change here.
TEST(SavedRun, AnyRunReadsBackExactly) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    peakbench::Run run;
    walk_fields(run, [&](auto& value) { invent(value, random); });
    for (DeviceRecord& device : run.devices) {
      for (Claim& claim : device.claims) claim.rate = claim.rate.value_or(1);
      for (Row& row : device.rows) {
        const bool rated = row.status == Status::ok || row.status == Status::disturbed;
        row.rate = rated ? std::optional(row.rate.value_or(1)) : std::nullopt;
      }
    }
    if (run.devices.empty()) run.program.reset();
    if (run.program) {
      run.program->command.emplace_back("./solver");
      run.program->device = run.devices.front().id;
    }
    const std::string text = to_json(run);
    ASSERT_TRUE(run_from_json(text) == run) << text;
  }
}

}  // namespace
}  // namespace peakbench::stress
