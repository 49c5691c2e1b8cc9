// The plan of runs and the sums, with the test in the place of the injection library.
#include "counters/cupti/injected_counter.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>

#include "core/os/temporary_folder.h"
#include "counters/cupti/injection/log_file.h"
#include "counters/cupti/injection_settings.h"
#include "counters/cupti/metric_rules.h"
#include "tests/counters/count_gpu/counts.h"
#include "tests/counters/kernels.h"
#ifdef PEAKBENCH_HAS_CUPTI
#include "counters/cupti/api.h"
#include "counters/cupti/chip.h"
#endif

namespace peakbench::counters::cupti {
namespace {

using test::refusal_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Optional;

constexpr const char* bf16 = "sm__ops_path_tensor_src_bf16_dst_fp32";
constexpr const char* int8 = "sm__ops_path_tensor_src_int8";
constexpr const char* any_tensor = "sm__inst_executed_pipe_tensor";

// On this chip each tensor counter needs a pass of its own, and INT8's needs two.
InjectedCounter::Setup invented_chip() {
  std::set<std::string> available{bf16, int8, "sm__ops_path_tensor_src_fp4_dst_fp32"};
  for (const char* word :
       {"dadd", "dmul", "dfma", "fadd", "fmul", "ffma", "hadd", "hmul", "hfma"}) {
    available.insert(opcode_counter(word));
  }
  const auto fit = [](const std::vector<std::string>& counters) {
    const auto tensor = [](const std::string& name) { return name.starts_with("sm__ops"); };
    return std::ranges::count_if(counters, tensor) + std::ranges::count(counters, int8) <= 1;
  };
  return {"library.so", "GPU-1", program_terms(available, 2), fit};
}

class GpuCount : public testing::Test {
 protected:
  using Behaviour = std::function<void(const InjectionSettings&, LogFile&)>;

  // `each` has the counters of one launch, which takes a millisecond.
  static void launch(const InjectionSettings& settings, LogFile& log, std::string_view kernel,
                     double launches, std::map<std::string, double> each = {}) {
    Sum sum{launches};
    for (const std::string& counter : settings.counters)
      sum.values.push_back(launches * each[counter]);
    log.add(Seen::launch, kernel, sum);
    if (settings.mode != Mode::trace) return;
    log.add(Seen::execution, kernel, {launches, {launches * 1e-3, launches * 1e-3}});
  }

  ProgramCount count(const Behaviour& program, InjectedCounter::Setup setup = invented_chip()) {
    const TemporaryFolder folder;
    modes_.clear();
    const auto run = [&](const Attachment& attachment) {
      for (const auto& [name, value] : attachment.environment) {
        if (name.starts_with("PEAKBENCH")) setenv(name.c_str(), value.c_str(), 1);
      }
      const auto settings = InjectionSettings::from_environment();
      modes_.push_back(settings.mode);
      LogFile log(settings.folder);
      program(settings, log);
      log.save();
    };
    return InjectedCounter(std::move(setup)).count(run, folder.path());
  }

  std::vector<Mode> modes_;
};

TEST_F(GpuCount, WeighsEachCounterAndNamesTheKernels) {
  const ProgramCount program = count([](const auto& settings, auto& log) {
    launch(settings, log, "_Z4axpyPf", 10,
           {{opcode_counter("ffma"), 100}, {opcode_counter("fadd"), 7}, {bytes_counter, 50}});
    launch(settings, log, "f", 1, {{opcode_counter("hfma"), 3}});
  });
  EXPECT_THAT(program.tallies, testing::IsSupersetOf({Tally{Type::fp32, {}, "cuda", 2070, 2000},
                                                      Tally{Type::fp16, Type::bf16, "cuda", 12, 12},
                                                      Tally{Type::bf16, {}, "tensor", 0, 0}}));
  EXPECT_THAT(program.functions, ElementsAre(Function{"axpy(float*)", {}, 2070, 10, 0.01, 500},
                                             Function{"f", {}, 12, 1, 0.001, 0}));
  EXPECT_EQ(program.bytes, 500);
  EXPECT_THAT(program.kernel_seconds, Optional(testing::DoubleEq(0.011)));
  EXPECT_THAT(modes_, ElementsAre(Mode::trace, Mode::marked, Mode::marked));
}

TEST_F(GpuCount, ReadsTheTensorCountersOnceTheirWitnessSawWork) {
  const ProgramCount program = count([](const auto& settings, auto& log) {
    launch(
        settings, log, "gemm", 2,
        {{any_tensor, 1}, {bf16, 4096}, {int8, 16}, {"sm__ops_path_tensor_src_fp4_dst_fp32", 4}});
  });
  EXPECT_EQ(operations(program, Type::bf16, "tensor"), 8192);
  EXPECT_EQ(operations(program, Type::int8, "tensor"), 32);
  EXPECT_EQ(program.functions.at(0).flops, 8192);
  EXPECT_THAT(program.uncounted, ElementsAre("8 FLOP were in FP4 or FP6."));
  EXPECT_EQ(modes_.back(), Mode::replayed);
}

TEST_F(GpuCount, AGraphIsReplayedForItsInstructionsAndItsLostKernelsAreNamed) {
  const ProgramCount program = count([](const InjectionSettings& settings, auto& log) {
    launch(settings, log, graph_kernels, 2, {{opcode_counter("dadd"), 5}, {bytes_counter, 8}});
    log.add(Seen::graph, settings.mode == Mode::trace ? "7" : "4", {2});
  });
  EXPECT_EQ(operations(program, Type::fp64, "cuda"), 10);
  EXPECT_EQ(program.bytes, 16);
  EXPECT_THAT(modes_, ElementsAre(Mode::trace, Mode::replayed, Mode::marked));
  EXPECT_THAT(program.uncounted, ElementsAre(HasSubstr("6 of the kernels in CUDA graphs")));
}

TEST_F(GpuCount, AGraphThatCannotBeReplayedKeepsItsTensorWorkAndSaysWhatItLacks) {
  for (const bool known_beforehand : {true, false}) {
    const ProgramCount program = count([=](const InjectionSettings& settings, auto& log) {
      if (settings.mode == Mode::replayed && patches_code(settings.counters.front())) {
        EXPECT_FALSE(known_beforehand);
        throw std::runtime_error("an illegal instruction");
      }
      launch(settings, log, graph_kernels, 2, {{any_tensor, 1}, {bf16, 50}});
      log.add(Seen::graph, "3", {2});
      if (known_beforehand) log.add(Seen::cluster, "");
    });
    EXPECT_EQ(operations(program, Type::bf16, "tensor"), 100);
    EXPECT_THAT(program.uncounted,
                ElementsAre(HasSubstr("6 kernels in CUDA graphs, only the tensor")));
  }
}

TEST_F(GpuCount, NoLaunchIsLeftOutInSilence) {
  const ProgramCount program = count([](const InjectionSettings& settings, auto& log) {
    const bool traced = settings.mode == Mode::trace;
    launch(settings, log, "k", traced ? 10 : 7);
    if (!traced) log.add(Seen::miss, "the counters were busy", {3});
    log.add(Seen::execution, "ray", {1, {1, 1}});
    log.add(Seen::other_gpus, "", {5});
    log.add(Seen::start, "");
    EXPECT_EQ(settings.eager, !traced);
  });
  EXPECT_THAT(
      program.uncounted,
      ElementsAre("3 launches could not be counted: the counters were busy.",
                  HasSubstr("1 launch came by no launch call"), "5 launches went to other GPUs."));
  EXPECT_THAT(program.notes, ElementsAre(HasSubstr("without its exit handlers")));
}

TEST_F(GpuCount, AKernelWithNoTimeLeavesNoKernelTime) {
  const ProgramCount program = count([](const auto& settings, auto& log) {
    launch(settings, log, "k", 1);
    log.add(Seen::launch, "k");
  });
  EXPECT_EQ(program.kernel_seconds, std::nullopt);
  EXPECT_THAT(program.notes, ElementsAre(HasSubstr("no time for 1 launch")));
}

TEST_F(GpuCount, AProgramThatDoesNotRepeatItselfIsRefused) {
  const auto with_later = [&](double launches) {
    return count([=](const InjectionSettings& settings, auto& log) {
      launch(settings, log, "k", settings.mode == Mode::trace ? 1000 : launches);
    });
  };
  EXPECT_THAT(with_later(1000).notes, IsEmpty());
  EXPECT_THAT(with_later(1005).notes, ElementsAre(HasSubstr("5 launches differed")));
  EXPECT_THAT(refusal_of([&] { with_later(40); }), Optional(HasSubstr("960 of its 1000")));
  EXPECT_THAT(refusal_of([&] { with_later(1100); }), Optional(HasSubstr("does not repeat")));
}

TEST_F(GpuCount, NothingCountedIsARefusalWithItsCause) {
  const auto refusal_after = [&](Seen seen) {
    return refusal_of([&] { count([=](const auto&, auto& log) { log.add(seen, "no CUPTI"); }); });
  };
  EXPECT_THAT(refusal_after(Seen::start), Optional(HasSubstr("launched no CUDA kernel")));
  EXPECT_THAT(refusal_after(Seen::other_gpus), Optional(HasSubstr("another GPU")));
  EXPECT_EQ(refusal_after(Seen::miss), "no CUPTI");
}

#ifdef PEAKBENCH_HAS_CUPTI

InjectedCounter::Setup real_chip(const std::string& name) {
  const Chip chip{name};
  return {"library.so", "GPU-1", program_terms(chip.counters(), 2),
          [chip](const auto& counters) { return MetricSet(chip, counters).passes() == 1; }};
}

TEST_F(GpuCount, HoppersWgmmaNeedsTwoCountedRunsAndMmaSyncIsNotMissed) {
  if (const auto why = refusal_of(library)) GTEST_SKIP() << *why;
  const auto with = [&](double mma_sync) {
    const auto program = [=](const auto& settings, auto& log) {
      launch(settings, log, "gemm", 1,
             {{"sm__inst_executed_pipe_tensor_op_hmma", 9 + mma_sync},
              {"sm__inst_executed_pipe_tensor_op_hmma_type_hfma2", 4},
              {"smsp__sass_inst_executed_op_shared_gmma", 5},
              {"sm__ops_path_tensor_op_hgmma_src_bf16_dst_fp32", 1000},
              {"sm__ops_path_tensor_op_hmma_src_bf16_dst_fp32", 10 * mma_sync}});
    };
    return operations(count(program, real_chip("GH100")), Type::bf16, "tensor");
  };
  EXPECT_EQ(with(0), 1000);
  EXPECT_THAT(modes_, ElementsAre(Mode::trace, Mode::marked, Mode::marked));
  EXPECT_EQ(with(1), 1010);
}

TEST_F(GpuCount, WgmmaInAGraphThatCannotBePatchedIsNotTakenForMmaSync) {
  if (const auto why = refusal_of(library)) GTEST_SKIP() << *why;
  const auto with = [&](double mma_sync) {
    const auto program = [=](const auto& settings, auto& log) {
      launch(settings, log, graph_kernels, 1,
             {{"sm__inst_executed_pipe_tensor_op_hmma", 5 + mma_sync},
              {"sm__inst_executed_pipe_tensor_op_gmma", 5},
              {"sm__ops_path_tensor_op_hgmma_src_bf16_dst_fp32", 1000},
              {"sm__ops_path_tensor_op_hmma_src_bf16_dst_fp32", 10 * mma_sync}});
      log.add(Seen::graph, "1");
      log.add(Seen::cluster, "");
    };
    return operations(count(program, real_chip("GH100")), Type::bf16, "tensor");
  };
  EXPECT_EQ(with(0), 1000);
  EXPECT_THAT(modes_, ElementsAre(Mode::trace, Mode::marked, Mode::marked, Mode::marked));
  EXPECT_EQ(with(1), 1010);
}

TEST_F(GpuCount, EveryFamilyOfChipsCanReadAllItsTerms) {
  if (const auto why = refusal_of(library)) GTEST_SKIP() << *why;
  for (const char* chip :
       {"TU104", "TU116", "GA100", "GA102", "AD102", "GH100", "GB100", "GB202"}) {
    std::map<std::string, double> each;
    const InjectedCounter::Setup setup = real_chip(chip);
    const auto program = [&](const InjectionSettings& settings, auto& log) {
      // Values that no witness cancels.
      for (const std::string& counter : settings.counters) each[counter] = std::exp2(each.size());
      if (settings.mode != Mode::trace) MetricSet({chip}, settings.counters);
      launch(settings, log, "k", 1, each);
    };
    count(program, setup);
    for (const Term& term : setup.terms) EXPECT_TRUE(each.contains(term.counter)) << chip;
  }
}

#endif

}  // namespace
}  // namespace peakbench::counters::cupti
