#include "cpu/memory/stream_team.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "cpu/isa.h"
#include "cpu/memory/stream_reference.h"

namespace peakbench::cpu {
namespace {

std::size_t previous_cursor(const StreamPlan& plan, std::size_t cursor) {
  return (cursor == 0 ? plan.stream_bytes() : cursor) - plan.advance_bytes();
}

}  // namespace

// Samples this long can each lose the same time slice, and so agree on a wrong rate. The threads
// that kept their CPUs then show a higher rate over their own time than over the team's.
Sample judged_on_rate(Sample sample) {
  constexpr double most_idle_ratio = 1.05;
  double own_rates = 0;
  for (const UnitRate& unit : sample.units) own_rates += unit.rate;
  sample.doubt = own_rates > sample.rate() * most_idle_ratio
                     ? "a thread had to wait for its CPU; other work is using the machine"
                     : "";
  sample.clock_hz.reset();
  sample.per_cycle = 0;
  return sample;
}

void StreamTeam::load(const StreamPlan& plan, std::span<const std::uint8_t> code) {
  // A new loop that began at the start would find the last one's lines in the caches.
  double progress = 0;
  if (!members_.empty()) {
    progress = static_cast<double>(members_.front().state.cursor) /
               static_cast<double>(plan_.stream_bytes());
  }
  plan_ = plan;
  operations_per_trip_ = rated_operations(plan.work());
  code_.emplace(code);
  lay_out(static_cast<std::size_t>(progress * static_cast<double>(plan.trips_per_pass())));
}

void StreamTeam::lay_out(std::size_t first_trip) {
  std::vector<int> nodes;
  for (const int cpu : team_.cpus()) nodes.push_back(topology_.node_of(cpu));
  const std::size_t bytes = plan_.working_set_bytes();
  const std::vector<Slice> slices = pool_.reserve(nodes, bytes);
  const auto use = plan_.traffic.sources() > 0 ? Buffer::Use::read : Buffer::Use::overwrite;
  members_.assign(slices.size(), {initial_stream_state()});
  team_.run([&](std::size_t member) {
    StreamState& state = members_[member].state;
    state.memory = slices[member].buffer->prepare(slices[member].offset, bytes, use);
    state.cursor = first_trip * plan_.advance_bytes();
  });
}

void StreamTeam::relocate() {
  team_.relocate();
  lay_out(0);
}

std::uint64_t StreamTeam::run(StreamState& state, const std::atomic<std::uint64_t>& limit) const {
  return code_->entry<StreamFunction>()(&state, &limit);
}

// The last trip of a pass and the first of the next.
void StreamTeam::check() {
  const std::atomic<std::uint64_t> trips = 2;
  team_.run([&](std::size_t member) {
    StreamState state = members_[member].state;
    state.cursor = previous_cursor(plan_, 0);
    const StreamReference reference(plan_, state, trips);
    reference.erase_stores();
    if (run(state, trips) != trips || !reference.matches(state)) {
      throw WrongResult(fmt::format("the result on CPU {} differs from the host reference",
                                    team_.cpus()[member]));
    }
  });
}

// What the sweep stores depends on every trip before, so only its cursor can be held to account.
void StreamTeam::check_timed_run(std::size_t member) const {
  const auto& [state, first_cursor, trips] = members_[member];
  bool right =
      state.cursor == (first_cursor + (trips * plan_.advance_bytes())) % plan_.stream_bytes();
  if (right && plan_.traffic.stores() && plan_.fmas_per_element == 0) {
    StreamState last_trip = state;
    last_trip.cursor = previous_cursor(plan_, state.cursor);
    right = StreamReference(plan_, last_trip, 1).stores_match();
  }
  if (!right) {
    throw WrongResult(
        fmt::format("CPU {} gave a wrong result in a timed run", team_.cpus()[member]));
  }
}

Sample StreamTeam::time(std::uint64_t trips) {
  Sample sample =
      team_.time(trips, operations_per_trip_, [&](std::size_t index, const auto& limit) {
        Member& member = members_[index];
        member.first_cursor = member.state.cursor;
        return member.trips = run(member.state, limit);
      });
  team_.run([&](std::size_t member) { check_timed_run(member); });
  return sample;
}

void StreamTeam::execute(std::uint64_t trips) {
  require_trips(run(members_.front().state, trips), trips);
}

}  // namespace peakbench::cpu
