#include "gpu/cuda/card.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/os/stopwatch.h"
#include "gpu/block_reports.h"

namespace peakbench::gpu {
namespace {

// An unloaded card's clock wanders by a percent or so.
constexpr double full_clock_share = 0.98;

double rated_clock_hz(int ordinal) {
  int kilohertz = 0;
  require(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, ordinal));
  return 1e3 * kilohertz;
}

cudaDeviceProp properties_of(int ordinal) {
  cudaDeviceProp properties{};
  require(cudaGetDeviceProperties(&properties, ordinal));
  return properties;
}

std::string format_uuid(const cudaUUID_t& uuid) {
  std::string text;
  for (int i = 0; i < 16; ++i) {
    if (i == 4 || i == 6 || i == 8 || i == 10) text += '-';
    text += fmt::format("{:02x}", static_cast<unsigned char>(uuid.bytes[i]));
  }
  return text;
}

}  // namespace

Card::Card(int ordinal)
    : ordinal_(ordinal),
      properties_(properties_of(ordinal)),
      uuid_(format_uuid(properties_.uuid)),
      management_(uuid_) {}

void Card::activate() {
  require(cudaSetDevice(ordinal_));
  if (!report_memory_) {
    const auto count = static_cast<std::size_t>(sms());
    report_memory_ = pinned_memory(count * sizeof(BlockReport));
    reports_ = {reinterpret_cast<BlockReport*>(report_memory_->get()), count};
  }
  shared_ = management_.processes() > 1;
  if (shared_) rated_clock_hz_ = rated_clock_hz(ordinal_);
}

std::span<const BlockReport> Card::launch(const Entry& entry, Arguments arguments,
                                          std::uint64_t trips) {
  std::ranges::fill(reports_, BlockReport{});
  arguments.reports = reports_.data();
  arguments.trips = static_cast<std::uint32_t>(std::min<std::uint64_t>(trips, not_built - 1));
  void* parameter = &arguments;
  const Stopwatch stopwatch;
  require(
      cudaLaunchKernel(entry.function, dim3(sms()), dim3(entry.threads), &parameter, 0, nullptr));
  require(cudaStreamSynchronize(nullptr));
  host_seconds_ = stopwatch.seconds();
  require_trips(reports_, arguments.trips);
  return reports_;
}

Sample Card::sample(double operations_per_trip) const {
  Sample sample = combine_reports(reports_, operations_per_trip, host_seconds_);
  sample.contended = shared_;
  sample.clock_lowered = sample.clock_hz < full_clock_share * rated_clock_hz_;
  return sample;
}

}  // namespace peakbench::gpu
