// The kernel's software events need no PMU, and show what attaching and inheriting reach.
#include "counters/papi/papi_counter.h"

#include <dlfcn.h>
#include <linux/perf_event.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <cstdarg>
#include <fstream>
#include <thread>

#include "counters/papi/known_loops.h"
#include "tests/counters/count_cpu/counting.h"

namespace {
bool lend_a_pmu = false;
}

// Before it attaches, PAPI tests its permission by opening a hardware event. While a PMU is lent,
// that one becomes a software event. Every other call goes to the kernel as it is.
extern "C" [[gnu::no_sanitize_address]] long syscall(long sysno, ...) noexcept {
  std::va_list list;
  va_start(list, sysno);
  std::array<long, 6> words{};
  for (long& word : words) word = va_arg(list, long);
  va_end(list);
  if (lend_a_pmu && sysno == SYS_perf_event_open) {
    auto* event = reinterpret_cast<perf_event_attr*>(words[0]);
    if (event->type == PERF_TYPE_HARDWARE) event->type = PERF_TYPE_SOFTWARE;
  }
  const auto real = reinterpret_cast<decltype(&syscall)>(dlsym(RTLD_NEXT, "syscall"));
  return real(sysno, words[0], words[1], words[2], words[3], words[4], words[5]);
}

namespace peakbench::counters::papi {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Stands for a program that does `work` four times: itself, on a thread, in a child and in a
// grandchild.
RunProgram family_doing(const std::function<void()>& work) {
  return [work](const Attachment& attachment) {
    Pipe gate;
    char go = 0;
    const pid_t process = fork();
    if (process == 0) {
      gate.writer.reset();
      if (read(gate.reader.get(), &go, 1) != 1) _exit(1);
      std::thread(work).join();
      for (int generation = 0; generation < 2 && fork() == 0;) ++generation;
      work();
      wait(nullptr);
      _exit(0);
    }
    attachment.before_start(process);
    checked(write(gate.writer.get(), &go, 1), "cannot start it");
    waitpid(process, nullptr, 0);
  };
}

constexpr std::size_t pages = 10000;

void touch_pages() {
  const auto page_bytes = static_cast<std::size_t>(getpagesize());
  void* start =
      mmap(nullptr, pages * page_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise(start, pages * page_bytes, MADV_NOHUGEPAGE);
  for (std::size_t i = 0; i < pages; ++i) static_cast<volatile char*>(start)[i * page_bytes] = 1;
  munmap(start, pages * page_bytes);
}

class PapiAttached : public testing::Test {
 protected:
  void SetUp() override {
    if (const std::string why = test::refusal(version); !why.empty()) GTEST_SKIP() << why;
    if (!fit_the_counters({faults_})) GTEST_SKIP() << "this PAPI cannot open perf events here";
    lend_a_pmu = true;
  }

  void TearDown() override { lend_a_pmu = false; }

  // Page faults stand for FP64 FLOPs, and minor ones, in a run of their own, for FP32.
  [[nodiscard]] PapiCounter counter(const Cpus& blind = {}) const {
    return {{{.type = Type::fp64, .flops = {{"faults", {faults_}}}},
             {.type = Type::fp32, .flops = {{"minor", {minor_faults_}}}}},
            {{faults_}, {minor_faults_}},
            blind};
  }

  const Event faults_{"perf::PAGE-FAULTS"};
  const Event minor_faults_{"perf::MINOR-FAULTS", 2};
};

TEST_F(PapiAttached, ThreadsAndDescendantsAreCountedInEachRun) {
  const ProgramCount program = counter().count(family_doing(touch_pages), {});
  // Starting up takes some more, and a sanitizer's shadow memory an eighth.
  EXPECT_GE(test::flops(program, Type::fp64), 4 * pages);
  EXPECT_LT(test::flops(program, Type::fp64), 5 * pages);
  EXPECT_GE(test::flops(program, Type::fp32), 2 * 4 * pages);
  EXPECT_THAT(program.notes, Contains(HasSubstr("2 runs")));
}

TEST_F(PapiAttached, TheCountGoesOnThroughExecs) {
  PapiCounter faults = counter();
  const auto faults_of = [&](const std::string& script) {
    return test::flops(test::count(faults, {"sh", "-c", script}), Type::fp64);
  };
  EXPECT_GT(faults_of("for i in 1 2 3 4 5 6 7 8 9 10; do env true; done"), 5 * faults_of(":"));
}

TEST_F(PapiAttached, AProgramIsKeptOffBlindCoresAndItsEscapeIsReported) {
  const Cpus allowed = Surroundings().cpus();
  if (allowed.size() < 2) GTEST_SKIP() << "this needs two CPUs";
  const std::string blind = std::to_string(*allowed.begin());
  PapiCounter hybrid = counter({*allowed.begin()});
  const std::string fewer = "[ $(nproc) -lt " + std::to_string(allowed.size()) + " ]";
  EXPECT_THAT(test::count(hybrid, {"sh", "-c", fewer}).uncounted, IsEmpty());
  EXPECT_THAT(test::count(hybrid, {"sh", "-c", "taskset -c " + blind + " true; :"}).uncounted,
              ElementsAre(HasSubstr("E-cores")));
}

TEST(PapiHybrid, TheCoresOfOtherPmusAreBlind) {
  const TemporaryFolder pmus;
  EXPECT_THAT(blind_cpus(pmus.path()), IsEmpty());
  std::filesystem::create_directory(pmus.path() / "cpu_atom");
  std::ofstream(pmus.path() / "cpu_atom/cpus") << "12-14,20\n";
  EXPECT_THAT(blind_cpus(pmus.path()), ElementsAre(12, 13, 14, 20));
}

TEST(PapiHybrid, WithNoOtherCoreItRefuses) {
  EXPECT_THAT(test::refusal([] { keep_off(0, Surroundings().cpus()); }), HasSubstr("only E-cores"));
}

TEST(OnPmuPapiCounter, CountsTheKnownLoopsOfAFamilyOfProcesses) {
  std::unique_ptr<ProgramCounter> counter;
  const std::string why = test::refusal([&] { counter = open_papi_counter(); });
  if (!why.empty()) GTEST_SKIP() << why;
  constexpr std::uint64_t trips = 100000;
  const KnownLoop wide = known_loops(Type::fp64).back();
  const KnownLoop narrow = known_loops(Type::fp32).front();
  const ProgramCount program = counter->count(family_doing([&] {
                                                wide.run(trips);
                                                narrow.run(trips);
                                              }),
                                              {});
  const double fp32 = 4 * trips * narrow.elements;
  const double fp64 = 4 * trips * wide.elements * operations_per_element(wide.op);
  const bool joint = program.tallies.front().or_type.has_value();
  EXPECT_NEAR(test::flops(program, Type::fp64), joint ? fp64 + fp32 : fp64, 1e-3 * fp64);
  EXPECT_NEAR(test::flops(program, Type::fp32), joint ? 0 : fp32, 1e-3 * fp32);
}

}  // namespace
}  // namespace peakbench::counters::papi
