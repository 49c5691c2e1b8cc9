#include "gpu/diagnosis.h"

#include <fmt/format.h>

#include "core/text.h"

namespace peakbench::gpu {
namespace {

std::optional<std::string> entry_of(const char* visible, int place) {
  const std::vector<std::string> entries = split(visible != nullptr ? visible : "", ", ");
  if (place >= std::ssize(entries)) return std::nullopt;
  return shortened(entries[place]);
}

std::string version_words(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

}  // namespace

// A driver runs code from any toolkit of its own major version.
std::string driver_too_old(int driver_version, int build_version) {
  const int major = build_version / 1000;
  const bool older_build_serves = driver_version >= 12000 && driver_version / 1000 < major;
  return fmt::format(
      "the NVIDIA driver supports CUDA {}, and this build was made with CUDA {}. Update the "
      "driver to one for CUDA {}.0 or later{}",
      version_words(driver_version), version_words(build_version), major,
      older_build_serves ? ", or use the release tarball, or rebuild with CUDA 12.8" : "");
}

std::string no_gpu_shown(const char* visible) {
  if (visible == nullptr) return "the driver shows no GPU. Check nvidia-smi";
  return fmt::format(
      "CUDA_VISIBLE_DEVICES is '{}', which shows no GPU. Unset it, or give it indices or UUIDs "
      "from `nvidia-smi -L`",
      shortened(visible));
}

std::optional<std::string> dropped_entries(const char* visible, int gpus_shown) {
  const std::optional<std::string> entry = entry_of(visible, gpus_shown);
  // A negative index is the documented way to end the list.
  if (!entry || entry->starts_with('-')) return std::nullopt;
  return fmt::format(
      "CUDA ignores CUDA_VISIBLE_DEVICES from '{}' on, so that GPU was NOT measured. {}", *entry,
      entry->starts_with("MIG-") ? "Give each MIG slice a run of its own."
                                 : "Check the entry against `nvidia-smi -L`.");
}

std::optional<std::string> renumbering(const char* visible, int ordinal) {
  const std::optional<std::string> entry = entry_of(visible, ordinal);
  if (!entry || *entry == std::to_string(ordinal)) return std::nullopt;
  return fmt::format("CUDA_VISIBLE_DEVICES names this GPU as {}.", *entry);
}

}  // namespace peakbench::gpu
