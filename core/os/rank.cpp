#include "core/os/rank.h"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <array>
#include <charconv>
#include <cstdlib>
#include <filesystem>

namespace peakbench {
namespace {

struct Launcher {
  const char* proof;  // set only in a rank
  const char* index;
  const char* count;
  const char* on_host;
};

// MPI comes first: inside an allocation, its ranks inherit Slurm's variables from their daemon.
// A batch script has SLURM_PROCID too, but belongs to no step.
constexpr std::array launchers{
    Launcher{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE",
             "OMPI_COMM_WORLD_LOCAL_RANK"},
    Launcher{"PMI_RANK", "PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID"},
    Launcher{"PALS_RANKID", "PALS_RANKID", nullptr, "PALS_LOCAL_RANKID"},
    Launcher{"PMIX_RANK", "PMIX_RANK", nullptr, nullptr},
    Launcher{"SLURM_STEP_NUM_TASKS", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"},
};

std::optional<int> number(const Environment& environment, const char* variable) {
  const char* value = variable != nullptr ? environment(variable) : nullptr;
  const std::string_view text = value != nullptr ? value : "";
  int parsed = -1;
  const char* end = std::from_chars(text.begin(), text.end(), parsed).ptr;
  return end == text.end() && parsed >= 0 ? std::optional(parsed) : std::nullopt;
}

}  // namespace

std::optional<Rank> launcher_rank(const Environment& environment) {
  std::optional<Rank> rank;
  for (const Launcher& launcher : launchers) {
    const std::optional<int> index = number(environment, launcher.index);
    if (!index || !number(environment, launcher.proof)) continue;
    if (!rank) rank = Rank{*index};
    // srun sets PMI's variables beside its own, and only its own tell the rest.
    if (rank->index != *index) continue;
    if (!rank->count) rank->count = number(environment, launcher.count);
    if (!rank->on_host) rank->on_host = number(environment, launcher.on_host);
  }
  return rank;
}

std::optional<Rank> launcher_rank() {
  return launcher_rank([](const char* variable) { return std::getenv(variable); });
}

std::string host_name() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

std::string expand_path(std::string_view pattern, const std::string& host, int rank) {
  std::string path;
  while (!pattern.empty()) {
    const std::string_view pair = pattern.substr(0, 2);
    if (pair == "%h") {
      path += host;
    } else if (pair == "%r") {
      path += std::to_string(rank);
    } else {
      path += pattern.front();
    }
    pattern.remove_prefix(pair == "%h" || pair == "%r" || pair == "%%" ? 2 : 1);
  }
  return path;
}

bool needs_rank(std::string_view pattern, const Rank& rank) {
  const std::string path = expand_path(pattern, "a", 0);
  if (rank.count == 1 || expand_path(pattern, "a", 1) != path) return false;
  return expand_path(pattern, "b", 0) == path || rank.on_host != 0;
}

std::string with_rank(const std::string& path, int rank) {
  std::filesystem::path own(path);
  return own.replace_filename(
      fmt::format("{}.rank{}{}", own.stem().string(), rank, own.extension().string()));
}

}  // namespace peakbench
