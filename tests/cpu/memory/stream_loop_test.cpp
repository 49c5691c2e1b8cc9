// Streaming loops, held against what each pattern means and not against their own steps.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/errors.h"
#include "cpu/memory/stream_reference.h"
#include "tests/cpu/memory/streams.h"

namespace peakbench::cpu {
namespace {

constexpr std::size_t room_bytes = 16384;

std::vector<double> numbers_at(const std::byte* memory, std::size_t bytes) {
  std::vector<double> numbers(bytes / sizeof(double));
  std::memcpy(numbers.data(), memory, bytes);
  return numbers;
}

std::uint64_t folded(const std::vector<double>& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), std::uint64_t{0},
                         [](auto sum, double x) { return sum ^ std::bit_cast<std::uint64_t>(x); });
}

// One pass over fresh numbers, with a line beyond the working set that must not change.
struct Pass {
  Pass(const StreamPlan& plan, const Processor& processor) {
    const std::size_t bytes = plan.working_set_bytes() + line_bytes;
    state.memory = buffer.prepare(0, bytes, Buffer::Use::read);
    const MachineCode code(encode_stream(plan, processor));
    before = numbers_at(state.memory, bytes);
    const std::atomic<std::uint64_t> limit = plan.trips_per_pass();
    EXPECT_EQ(code.entry<StreamFunction>()(&state, &limit), limit);
    EXPECT_EQ(state.cursor, 0U);
    after = numbers_at(state.memory, bytes);
    std::memcpy(state.memory, before.data(), bytes);
  }

  static inline Buffer buffer{room_bytes};
  StreamState state = initial_stream_state();
  std::vector<double> before;
  std::vector<double> after;
};

void expect_reads_each_word_once(const StreamPlan& plan, const Pass& pass) {
  const std::size_t stride = plan.path.folds_pairs ? 2 : 1;  // the first of a pair only carries
  std::uint64_t change = 0;
  for (const StreamState& state : {pass.state, initial_stream_state()}) {
    for (std::size_t i = stride - 1; i < state.chains.size(); i += stride) {
      change ^= folded({state.chains.at(i).begin(), state.chains.at(i).end()});
    }
  }
  EXPECT_EQ(change, folded({pass.before.begin(), pass.before.end() - 8}));
  EXPECT_EQ(pass.after, pass.before);
}

void expect_stores_each_word(const StreamPlan& plan, const Pass& pass) {
  const std::size_t count = plan.working_set_bytes() / sizeof(double) / plan.traffic.arrays();
  const std::size_t lanes = plan.path.vector_bytes / sizeof(double);
  std::vector<double> expected = pass.before;
  for (std::size_t i = 0; i < count; ++i) {
    if (plan.traffic.access == Access::write) {
      ASSERT_NE(pass.after[i], pass.before[i]);
      expected[i] = pass.after[i];
    } else if (plan.traffic.access == Access::copy) {
      expected[count + i] = pass.before[i];
    } else {
      const double factor = pass.state.factor.at(i % lanes);
      const double b = pass.before[i];
      const double c = pass.before[count + i];
      expected[(2 * count) + i] = plan.path.fused ? std::fma(b, factor, c) : (b * factor) + c;
    }
  }
  EXPECT_EQ(pass.after, expected);
}

TEST(StreamLoop, APassDoesWhatItsPatternMeansOnEveryPath) {
  for (const Processor& processor : runnable_processors()) {
    for (const StreamPlan& plan : every_plan(processor, room_bytes)) {
      if (plan.fmas_per_element > 0) continue;
      SCOPED_TRACE(describe(plan));
      const Pass pass(plan, processor);
      if (plan.traffic.stores()) {
        expect_stores_each_word(plan, pass);
      } else {
        expect_reads_each_word_once(plan, pass);
      }
    }
  }
}

TEST(StreamLoop, ATripDoesTheSameWorkWhateverTheTrafficAndTactic) {
  for (const Processor& processor : runnable_processors()) {
    for (const StreamPlan& plan : every_plan(processor, room_bytes)) {
      const double per_byte = plan.fmas_per_element == 0 ? 1 : plan.fmas_per_element / 4.0;
      EXPECT_EQ(rated_operations(plan.work()), per_byte * static_cast<double>(plan.trip_bytes()))
          << describe(plan);
    }
  }
}

class StreamCheck : public testing::Test {
 public:
  Machine machine = this_machine();
  BufferPool pool{16U << 20};
  StreamTeam team{machine, machine.scopes.front(), 0, pool};

  [[nodiscard]] StreamPlan plan_of(Access access, int fmas = 0) const {
    return {stream_path(machine.processor), {access}, {}, room_bytes, fmas};
  }

  // Runs one plan's code under another's name.
  void load(const StreamPlan& declared, const StreamPlan& encoded) {
    team.load(declared, encode_stream(encoded, machine.processor));
  }
};

TEST_F(StreamCheck, EveryLoopMatchesTheReference) {
  for (const Processor& processor : runnable_processors()) {
    for (const StreamPlan& plan : every_plan(processor, room_bytes)) {
      SCOPED_TRACE(describe(plan));
      team.load(plan, encode_stream(plan, processor));
      team.check();
      EXPECT_EQ(team.time(5).operations, 5 * rated_operations(plan.work()));
    }
  }
}

TEST_F(StreamCheck, CatchesReadsOfTheWrongLines) {
  StreamPlan other = plan_of(Access::read);
  other.tactic.streams = 2;
  load(plan_of(Access::read), other);
  EXPECT_THROW(team.check(), WrongResult);
  EXPECT_THROW(team.time(1), WrongResult);
}

TEST_F(StreamCheck, CatchesOneBitThatAReadMissed) {
  const StreamPlan plan = plan_of(Access::read);
  Buffer buffer(room_bytes);
  StreamState state = initial_stream_state();
  state.memory = buffer.prepare(0, room_bytes, Buffer::Use::read);
  const StreamReference reference(plan, state, 1);
  state.memory[plan.trip_bytes() - 8] ^= std::byte{1};
  const std::atomic<std::uint64_t> limit = 1;
  MachineCode(encode_stream(plan, machine.processor)).entry<StreamFunction>()(&state, &limit);
  EXPECT_FALSE(reference.matches(state));
}

TEST_F(StreamCheck, AnEarlierRunCannotAnswerForMissingStores) {
  load(plan_of(Access::write), plan_of(Access::write));
  team.execute(plan_of(Access::write).trips_per_pass());
  load(plan_of(Access::write), plan_of(Access::read));
  EXPECT_THROW(team.check(), WrongResult);
}

TEST_F(StreamCheck, CatchesWrongStoresInATimedRun) {
  load(plan_of(Access::copy), plan_of(Access::copy, 1));
  EXPECT_THROW(team.time(1), WrongResult);
}

TEST_F(StreamCheck, CatchesASweepThatIsOneFmaShort) {
  for (const Access access : {Access::read, Access::copy, Access::triad}) {
    load(plan_of(access, 1024), plan_of(access, 1023));
    EXPECT_THROW(team.check(), WrongResult) << name(access);
  }
}

TEST_F(StreamCheck, TheSweepStaysOnNormalNumbers) {
  const StreamPlan plan = plan_of(Access::read, 2);
  Buffer buffer(room_bytes);
  StreamState state = initial_stream_state();
  state.memory = buffer.prepare(0, room_bytes, Buffer::Use::read);
  const std::atomic<std::uint64_t> limit = 100'000;
  MachineCode(encode_stream(plan, machine.processor)).entry<StreamFunction>()(&state, &limit);
  for (const auto& chain : state.chains) {
    for (const double x : chain) EXPECT_TRUE(std::isnormal(x) && std::abs(x) < 1e5) << x;
  }
}

}  // namespace
}  // namespace peakbench::cpu
