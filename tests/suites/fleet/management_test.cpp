// Management against a mock NVML, and our declarations against the real header.
#include "gpu/management.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <cstddef>

#include "tests/suites/fleet/mock/card.h"

#if __has_include(<nvml.h>)
#include <nvml.h>
#endif

namespace peakbench::gpu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Nvml : public testing::Test {
 protected:
  void SetUp() override { card() = {}; }

  static mock::Card& card() { return *Library({MOCK_NVML}).function<mock::Card*()>("mock_card")(); }
  static Management open(const std::string& uuid = "card") { return Management(uuid, MOCK_NVML); }
  static unsigned own_pid() { return static_cast<unsigned>(getpid()); }

  static DeviceRecord described(const Management& management) {
    DeviceRecord record;
    management.describe(record);
    return record;
  }
};

TEST_F(Nvml, DescribesTheCardInBaseUnits) {
  EXPECT_EQ(described(open()), (DeviceRecord{.driver = "570.1",
                                             .vbios = "96.00",
                                             .power_limit_w = 500,
                                             .default_power_limit_w = 700,
                                             .max_clock_hz = 1.98e9,
                                             .mig = false}));
}

TEST_F(Nvml, TellsNothingWithoutTheLibraryTheDriverOrTheCard) {
  card().pids = {4242};
  std::vector<Management> blind{Management("card", "libabsent.so"), open("other")};
  card().starts = false;
  blind.push_back(open());
  for (const Management& management : blind) {
    EXPECT_THAT(described(management).notes, ElementsAre(HasSubstr("NVML is not available")));
    EXPECT_EQ(management.read_sensors(), Telemetry{});
    EXPECT_EQ(management.neighbours(false), std::nullopt);
  }
}

TEST_F(Nvml, ReadsInstantPowerOrElseTheAverage) {
  EXPECT_EQ(open().read_sensors(), (Telemetry{.power_w = 450, .temperature_c = 61}));
  card().old_driver = true;
  EXPECT_EQ(open().read_sensors().power_w, 300);
}

TEST_F(Nvml, NamesEachThrottleReasonOnOldAndNewDrivers) {
  const std::vector<std::pair<unsigned, std::vector<std::string>>> cases{
      {0x1, {}},  // idle
      {0x2, {"clock_setting"}},
      {0x4, {"power_cap"}},
      {0x10, {"sync_boost"}},
      {0x20, {"thermal"}},
      {0x48, {"thermal", "hardware_slowdown"}},
      {0x88, {"power_brake", "hardware_slowdown"}}};
  for (const bool old_driver : {false, true}) {
    for (const auto& [bits, words] : cases) {
      card() = {.old_driver = old_driver, .throttle_bits = bits};
      EXPECT_EQ(open().read_sensors().throttle, words) << bits;
    }
  }
}

TEST_F(Nvml, ASliceHasItsCardsSensorsAndItsOwnProcesses) {
  card() = {.mig = true, .pids = {7, 8, 4242}, .slice_pids = {4242}};
  const Management slice = open("slice");
  EXPECT_EQ(described(slice).mig, true);
  EXPECT_EQ(described(slice).power_limit_w, 500);
  EXPECT_EQ(slice.read_sensors().temperature_c, 61);
  EXPECT_EQ(slice.neighbours(false), "process 4242 (python3)");
}

TEST_F(Nvml, ASliceKnownByItsCardsUuidIsStillASlice) {
  card() = {.mig = true, .pids = {7, 8}};
  EXPECT_EQ(described(open()).mig, true);
  EXPECT_EQ(open().processes(), 0);
}

TEST_F(Nvml, ThisProcessIsNoNeighbour) {
  card().pids = {own_pid()};
  EXPECT_EQ(open().neighbours(true), std::nullopt);
  card().pids = {4242, own_pid()};
  EXPECT_EQ(open().processes(), 2);
  EXPECT_EQ(open().neighbours(true), "process 4242 (python3)");
}

TEST_F(Nvml, InAContainerThisProcessHasAnotherPid) {
  card().pids = {9'000'001};
  EXPECT_EQ(open().neighbours(true), std::nullopt);
  EXPECT_EQ(open().neighbours(false), "process 9000001");
  card().pids = {4242, 9'000'001};
  EXPECT_EQ(open().neighbours(true),
            "processes 4242 (python3) and 9000001, one of which is this run");
}

TEST_F(Nvml, ACrowdIsCounted) {
  card().pids = {1, 2, 3, 4, 5, 6};
  EXPECT_EQ(open().neighbours(false), "processes 1, 2, 3, 4 and 2 more");
}

TEST(NvmlDeclarations, MatchTheRealHeader) {
#if __has_include(<nvml.h>)
  static_assert(nvml::success == NVML_SUCCESS && sizeof(nvml::Result) == sizeof(nvmlReturn_t));
  static_assert(sizeof(nvml::Handle) == sizeof(nvmlDevice_t));
  static_assert(nvml::sm_clock == NVML_CLOCK_SM && nvml::gpu_temperature == NVML_TEMPERATURE_GPU);
  static_assert(nvml::instant_power_field == NVML_FI_DEV_POWER_INSTANT);
  static_assert(nvml::mig_enabled == NVML_DEVICE_MIG_ENABLE);
  static_assert(nvml::clock_setting == nvmlClocksEventReasonApplicationsClocksSetting);
  static_assert(nvml::power_cap == nvmlClocksEventReasonSwPowerCap);
  static_assert(nvml::hardware_slowdown == nvmlClocksThrottleReasonHwSlowdown);
  static_assert(nvml::sync_boost == nvmlClocksEventReasonSyncBoost);
  static_assert(nvml::power_brake == nvmlClocksThrottleReasonHwPowerBrakeSlowdown);
  static_assert(nvml::thermal == (nvmlClocksEventReasonSwThermalSlowdown |
                                  nvmlClocksThrottleReasonHwThermalSlowdown));
  EXPECT_EQ(sizeof(nvml::FieldValue), sizeof(nvmlFieldValue_t));
  EXPECT_EQ(offsetof(nvml::FieldValue, field), offsetof(nvmlFieldValue_t, fieldId));
  EXPECT_EQ(offsetof(nvml::FieldValue, scope), offsetof(nvmlFieldValue_t, scopeId));
  EXPECT_EQ(offsetof(nvml::FieldValue, result), offsetof(nvmlFieldValue_t, nvmlReturn));
  EXPECT_EQ(offsetof(nvml::FieldValue, value), offsetof(nvmlFieldValue_t, value));
  EXPECT_EQ(sizeof(nvml::Process), sizeof(nvmlProcessInfo_t));
  EXPECT_EQ(offsetof(nvml::Process, pid), offsetof(nvmlProcessInfo_t, pid));
#else
  GTEST_SKIP() << "needs nvml.h; set NVML_INCLUDE_DIR";
#endif
}

}  // namespace
}  // namespace peakbench::gpu
