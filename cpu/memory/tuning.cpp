#include "cpu/memory/tuning.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "core/os/interrupt.h"
#include "core/statistics.h"
#include "cpu/isa.h"

namespace peakbench::cpu {
namespace {

constexpr std::size_t short_body_lines = 4;
constexpr double interrupted_share = 0.85;  // of the median piece's rate

}  // namespace

std::vector<Tactic> tactics_for(const StreamPlan& plan, Level level) {
  const std::size_t chains = plan.path.chains;
  if (level == Level::l1)
    return {{0},
            {chains},
            {chains, 4},
            {short_body_lines},
            {short_body_lines, 2},
            {short_body_lines, 4}};
  // The sweep's body must give every chain a vector.
  const std::size_t lines = plan.fmas_per_element > 0 ? chains : short_body_lines;
  std::vector<Tactic> all;
  for (const std::size_t streams : {1U, 2U, 4U}) {
    all.push_back({chains, streams});
    if (lines != chains) all.push_back({lines, streams});
    all.push_back({lines, streams, 1});
    if (level > Level::l2) all.push_back({lines, streams, 2});
  }
  return all;
}

StreamPlan knock_out(const std::vector<StreamPlan>& plans,
                     const std::function<double(const StreamPlan&)>& rate_of) {
  struct Entrant {
    const StreamPlan* plan;
    double rate = 0;
  };
  std::vector<Entrant> entrants;
  entrants.reserve(plans.size());
  for (const StreamPlan& plan : plans) entrants.push_back({&plan});
  const auto play = [&](std::span<Entrant> players, int turns) {
    for (int turn = 0; turn < turns; ++turn) {
      for (auto& [plan, rate] : players) rate = std::max(rate, rate_of(*plan));
    }
    std::ranges::sort(players, std::greater{}, &Entrant::rate);
  };
  for (std::size_t left = entrants.size(); left > 1; left = (left + 1) / 2) {
    play(std::span(entrants).first(left), 2);
  }
  play(entrants, 1);
  return *entrants.front().plan;
}

double uninterrupted_rate(std::vector<double> rates) {
  const double usual = median(rates);
  std::erase_if(rates, [&](double rate) { return rate < usual * interrupted_share; });
  double seconds = 0;
  for (const double rate : rates) seconds += 1 / rate;
  return static_cast<double>(rates.size()) / seconds;
}

void Tuner::load(const StreamPlan& plan) { team_.load(plan, encode_stream(plan, processor_)); }

Sample Tuner::time(std::uint64_t trips) {
  throw_if_interrupted();
  return team_.time(trips);
}

std::uint64_t Tuner::trips_for(double seconds) {
  constexpr int trial = 256;
  const double taken = std::min(time(trial).seconds, time(trial).seconds);
  return static_cast<std::uint64_t>(std::ceil(trial * seconds / taken));
}

// A pass through memory outlasts a time slice, so it is timed in pieces.
double Tuner::read_rate(std::size_t bytes) {
  constexpr std::size_t trips_per_piece = 2048;
  constexpr std::size_t least_pieces = 8;
  const StreamPath path = stream_path(processor_);
  load({path, {Access::read}, {.lines = path.chains}, bytes});
  const std::size_t pass = team_.plan().trips_per_pass();
  const std::size_t passes = ((least_pieces * trips_per_piece) + pass - 1) / pass;
  std::vector<double> rates(passes * pass / trips_per_piece);
  const std::size_t trips = passes * pass / rates.size();
  time(std::max(2 * trips, pass));
  std::ranges::generate(rates, [&] { return time(trips).rate(); });
  return uninterrupted_rate(std::move(rates));
}

StreamPlan Tuner::tuned(StreamPlan plan, Level level) {
  std::vector<StreamPlan> plans;
  for (const Tactic tactic : tactics_for(plan, level)) {
    plan.tactic = tactic;
    plans.push_back(plan);
  }
  settle(plans.front(), level);
  const std::uint64_t trips = trips_for(level == Level::dram ? 600e-6 : 300e-6);
  return knock_out(plans, [&](const StreamPlan& entrant) {
    load(entrant);
    // The hardware's prefetchers take this long to learn a new loop.
    if (level != Level::dram) time(trips);
    return time(trips).rate();
  });
}

double Tuner::current_rate() {
  const std::uint64_t trips = trips_for(1e-3);
  std::vector<double> rates(9);
  std::ranges::generate(rates, [&] { return time(trips).rate(); });
  return median(rates);
}

StreamPlan Tuner::fastest_from_memory(const std::vector<StreamPlan>& plans) {
  return knock_out(plans, [&](const StreamPlan& entrant) {
    settle(entrant, Level::dram);
    return current_rate();
  });
}

// A cache level must be filled. For memory, half of the set pushes out what came before, and
// leaves as many dirty lines as there will ever be. The sweep's FMAs would only make that slow.
void Tuner::settle(const StreamPlan& plan, Level level) {
  load({plan.path, plan.traffic, plan.tactic, plan.room_bytes});
  time(level == Level::dram ? plan.trips_per_pass() / 2 : 2 * plan.trips_per_pass());
  if (plan.fmas_per_element > 0) load(plan);
}

}  // namespace peakbench::cpu
