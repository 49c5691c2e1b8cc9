// A stand-in for libnvidia-ml. As in the real one, a slice's handle has no sensors or limits.
#include <algorithm>
#include <string_view>

#include "gpu/nvml_api.h"
#include "tests/suites/fleet/mock/card.h"

namespace {

using peakbench::gpu::nvml::FieldValue;
using peakbench::gpu::nvml::Process;

constexpr int refused = 3;
constexpr char whole = 'w';
constexpr char slice = 's';
using Handle = const char*;

template <class Value>
int give(Handle handle, Value* out, Value value) {
  if (handle != &whole) return refused;
  *out = value;
  return 0;
}

int give_text(char* out, unsigned size, std::string_view text) {
  out[text.copy(out, size - 1)] = '\0';
  return 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): NVML chose the names
extern "C" {

peakbench::mock::Card* mock_card() {
  static peakbench::mock::Card card;
  return &card;
}

int nvmlInit_v2() { return mock_card()->starts ? 0 : refused; }

int nvmlDeviceGetHandleByUUID(const char* text, Handle* out) {
  const std::string_view uuid = text;
  if (uuid != "GPU-card" && (uuid != "MIG-slice" || !mock_card()->mig)) return refused;
  *out = uuid == "GPU-card" ? &whole : &slice;
  return 0;
}

int nvmlDeviceGetDeviceHandleFromMigDeviceHandle(Handle handle, Handle* out) {
  return handle == &slice ? give(&whole, out, &whole) : refused;
}

int nvmlDeviceGetMigMode(Handle handle, unsigned* mode, unsigned* pending) {
  *pending = 1;
  return give(handle, mode, mock_card()->mig ? 1U : 0U);
}

int nvmlSystemGetDriverVersion(char* out, unsigned size) { return give_text(out, size, "570.1"); }

int nvmlDeviceGetVbiosVersion(Handle handle, char* out, unsigned size) {
  return handle == &whole ? give_text(out, size, "96.00") : refused;
}

int nvmlDeviceGetEnforcedPowerLimit(Handle handle, unsigned* out) {
  return give(handle, out, 500'000U);
}

int nvmlDeviceGetPowerManagementDefaultLimit(Handle handle, unsigned* out) {
  return give(handle, out, 700'000U);
}

int nvmlDeviceGetMaxClockInfo(Handle handle, int clock, unsigned* out) {
  return give(handle, out, clock == 1 ? 1980U : 1U);
}

int nvmlDeviceGetTemperature(Handle handle, int /*sensor*/, unsigned* out) {
  return give(handle, out, 61U);
}

int nvmlDeviceGetPowerUsage(Handle handle, unsigned* out) { return give(handle, out, 300'000U); }

int nvmlDeviceGetFieldValues(Handle handle, int /*count*/, FieldValue* field) {
  field->result = mock_card()->old_driver || field->field != 186 ? refused : 0;
  // The upper half of the union is left over from some other use.
  return give<std::uint64_t>(handle, &field->value, (0xABCDULL << 32U) + 450'000);
}

int nvmlDeviceGetCurrentClocksThrottleReasons(Handle handle, unsigned long long* out) {
  return mock_card()->old_driver ? give(handle, out, mock_card()->throttle_bits) : refused;
}

int nvmlDeviceGetCurrentClocksEventReasons(Handle handle, unsigned long long* out) {
  return mock_card()->old_driver ? refused : give(handle, out, mock_card()->throttle_bits);
}

int nvmlDeviceGetComputeRunningProcesses_v3(Handle handle, unsigned* count, Process* out) {
  const auto& pids = handle == &whole ? mock_card()->pids : mock_card()->slice_pids;
  const auto running = static_cast<unsigned>(std::ranges::find(pids, 0U) - pids.begin());
  if (*count < running) return refused;
  *count = running;
  for (unsigned i = 0; i < running; ++i) out[i] = {.pid = pids.at(i)};
  return 0;
}

int nvmlSystemGetProcessName(unsigned pid, char* out, unsigned size) {
  return pid == 4242 ? give_text(out, size, "/usr/bin/python3") : refused;
}
}
// NOLINTEND(readability-identifier-naming)
