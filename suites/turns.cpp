#include "suites/turns.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "core/errors.h"

namespace peakbench::suites {
namespace {

// The last holder's CUDA context outlives its lock, and would count as a neighbour.
constexpr std::chrono::seconds context_lingers{1};

FileLock take(const Turns& turns, const std::string& key, const std::function<void()>& on_wait) {
  try {
    return {turns.folder / fmt::format("peakbench-{}-{}.lock", geteuid(), key), on_wait};
  } catch (const Unavailable& error) {
    throw Unavailable(fmt::format(
        "{} Ranks take turns through that file. Set PEAKBENCH_LOCK_DIR to a folder of your own on "
        "the node.",
        error.what()));
  }
}

}  // namespace

FileLock take_cpu(const Turns& turns) {
  return take(turns, "cpu", [&] { turns.waits("cpu"); });
}

std::vector<FileLock> take_gpus(const Turns& turns, std::vector<DeviceRecord> gpus) {
  std::ranges::sort(gpus, {}, &DeviceRecord::uuid);
  // Some drivers give the slices of a card one UUID, and a rank must not wait for itself.
  const auto repeats = std::ranges::unique(gpus, {}, &DeviceRecord::uuid);
  gpus.erase(repeats.begin(), repeats.end());

  std::vector<FileLock> locks;
  locks.reserve(gpus.size());
  bool waited = false;
  for (const DeviceRecord& gpu : gpus) {
    locks.push_back(take(turns, gpu.uuid.value_or("gpu"), [&] {
      waited = true;
      turns.waits(gpu.id);
    }));
  }
  if (waited) std::this_thread::sleep_for(context_lingers);
  return locks;
}

}  // namespace peakbench::suites
