// This process as one rank of a job, and output paths that no other rank shares.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace peakbench {

struct Rank {
  int index = 0;
  std::optional<int> count;    // of the whole job
  std::optional<int> on_host;  // its index among the ranks of its host
};

// Gives a variable's value, or null.
using Environment = std::function<const char*(const char*)>;

// What srun or an MPI launcher says. A batch script's own commands are no ranks.
std::optional<Rank> launcher_rank(const Environment& environment);
std::optional<Rank> launcher_rank();

std::string host_name();

// Replaces %h by the host, %r by the rank and %% by %. Any other % stays.
std::string expand_path(std::string_view pattern, const std::string& host, int rank);

// Whether another rank may expand the pattern to this rank's path. Where the hosts differ, the
// first rank of each has the path to itself.
bool needs_rank(std::string_view pattern, const Rank& rank);

// run.json becomes run.rank3.json.
std::string with_rank(const std::string& path, int rank);

}  // namespace peakbench
