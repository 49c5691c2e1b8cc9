// What launchers say of a rank, and the paths that follow from it.
#include "core/os/rank.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace peakbench {
namespace {

using Variables = std::map<std::string, std::string>;

// The rank, the count and the rank on its host, with ? for what is unknown.
std::string rank_in(const Variables& variables) {
  const auto rank = launcher_rank([&](const char* name) {
    return variables.contains(name) ? variables.at(name).c_str() : nullptr;
  });
  const auto word = [](std::optional<int> value) { return value ? std::to_string(*value) : "?"; };
  return rank ? word(rank->index) + " " + word(rank->count) + " " + word(rank->on_host) : "none";
}

Variables under_srun(Variables more = {}) {
  more.insert({{"SLURM_PROCID", "5"}, {"SLURM_STEP_NUM_TASKS", "8"}, {"SLURM_LOCALID", "1"}});
  return more;
}

TEST(Rank, ComesFromSrunOrAnyMpiLauncher) {
  EXPECT_EQ(rank_in(under_srun()), "5 8 1");
  EXPECT_EQ(rank_in(under_srun({{"PMIX_RANK", "5"}})), "5 8 1");
  EXPECT_EQ(rank_in({{"PMI_RANK", "3"}, {"PMI_SIZE", "4"}, {"MPI_LOCALRANKID", "0"}}), "3 4 0");
  EXPECT_EQ(rank_in({{"PALS_RANKID", "2"}, {"PALS_LOCAL_RANKID", "2"}}), "2 ? 2");
}

TEST(Rank, MpiOutranksTheSlurmStepOfItsDaemon) {
  EXPECT_EQ(rank_in(under_srun({{"OMPI_COMM_WORLD_RANK", "20"},
                                {"OMPI_COMM_WORLD_SIZE", "32"},
                                {"OMPI_COMM_WORLD_LOCAL_RANK", "0"}})),
            "20 32 0");
  EXPECT_EQ(rank_in(under_srun({{"PMIX_RANK", "20"}})), "20 ? ?");
}

TEST(Rank, ABatchScriptOrNonsenseIsNoRank) {
  EXPECT_EQ(rank_in({{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "8"}}), "none");
  for (const char* text : {"", "-1", "1x", "../1", "99999999999"}) {
    EXPECT_EQ(rank_in({{"PMI_RANK", text}}), "none") << text;
  }
}

TEST(RankPaths, ExpandOnceAndLeaveOtherSignsAlone) {
  EXPECT_EQ(expand_path("%h/%r-%r.json", "n%r", 7), "n%r/7-7.json");
  EXPECT_EQ(expand_path("%%r 50% %%%h %", "node", 7), "%r 50% %node %");
  EXPECT_EQ(with_rank("a.b/run.json", 3), "a.b/run.rank3.json");
  EXPECT_EQ(with_rank("a.b/run", 3), "a.b/run.rank3");
}

TEST(RankPaths, StayAsTypedWhereTheyAreAlreadyUnique) {
  EXPECT_FALSE(needs_rank("run.json", {0, 1, 0}));
  EXPECT_FALSE(needs_rank("%h.json", {5, 8, 0}));
  EXPECT_FALSE(needs_rank("%r/run.json", {5, 8, 5}));
}

TEST(RankPaths, NeverCollide) {
  for (const char* pattern : {"run.json", "%h.json", "%h/run", "%%r.json", "%h-%r.json"}) {
    for (const bool told : {true, false}) {
      std::set<std::string> paths;
      for (int index = 0; index < 12; ++index) {
        const Rank rank = told ? Rank{index, 12, index % 4} : Rank{index};
        const std::string path = expand_path(pattern, "n" + std::to_string(index / 4), index);
        paths.insert(needs_rank(pattern, rank) ? with_rank(path, index) : path);
      }
      EXPECT_EQ(paths.size(), 12) << pattern;
    }
  }
}

}  // namespace
}  // namespace peakbench
