#include "cpu/memory/stream_reference.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/recurrence.h"

namespace peakbench::cpu {
namespace {

using Action = StreamStep::Action;

double multiply_add(const StreamPath& path, double x, double factor, double addend) {
  return path.fused ? std::fma(x, factor, addend) : (x * factor) + addend;
}

double exclusive_or(double x, double y) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) ^ std::bit_cast<std::uint64_t>(y));
}

}  // namespace

// A factor just short of -1 bounds a chain, yet takes thousands of steps to forget an element.
StreamState initial_stream_state() {
  OperandSource source(Purpose::random);
  const auto draw = [&](StreamState::Vector& vector, double low, double high) {
    std::ranges::generate(vector, [&] { return source.uniform(low, high); });
  };
  StreamState state;
  for (StreamState::Vector& chain : state.chains) draw(chain, 1, 2);
  draw(state.factor, -0.9999, -0.9998);
  draw(state.addend, 1, 2);
  return state;
}

StreamReference::StreamReference(const StreamPlan& plan, const StreamState& start,
                                 std::uint64_t trips)
    : vector_bytes_(plan.path.vector_bytes), state_(start) {
  const std::vector<StreamStep> steps = plan.steps();
  const std::size_t advance = plan.advance_bytes() / plan.bodies_per_trip();
  for (std::uint64_t body = 0; body < trips * plan.bodies_per_trip(); ++body) {
    for (const StreamStep& step : steps) follow(plan, step);
    state_.cursor = (state_.cursor + advance) % plan.stream_bytes();
  }
}

void StreamReference::follow(const StreamPlan& plan, const StreamStep& step) {
  if (step.action == Action::prefetch) return;
  std::byte* address = state_.memory + state_.cursor + step.offset;
  StreamState::Vector& x = state_.chains.at(step.chain);
  if (step.action == Action::store) {
    stores_.push_back({address, x});
    return;
  }
  StreamState::Vector m{};
  std::memcpy(m.data(), address, vector_bytes_);
  const std::size_t spins = step.action == Action::spin ? plan.spins() : 0;
  for (std::size_t lane = 0; lane < vector_bytes_ / sizeof(double); ++lane) {
    const double factor = state_.factor[lane];
    const double addend = state_.addend[lane];
    if (step.action == Action::load) x[lane] = m[lane];
    if (step.action == Action::fold) x[lane] = exclusive_or(x[lane], m[lane]);
    if (step.action == Action::fold && plan.path.folds_pairs) {
      x[lane] = exclusive_or(x[lane], state_.chains.at(step.chain - 1)[lane]);
    }
    if (step.action == Action::multiply_add) {
      x[lane] = multiply_add(plan.path, x[lane], factor, m[lane]);
    }
    for (std::size_t chain = 0; spins > 0 && chain < plan.path.chains; ++chain) {
      double& value = state_.chains.at(chain)[lane];
      for (std::size_t i = 0; i < spins; ++i) {
        value = plan.path.accumulates ? std::fma(factor, addend, value)
                                      : multiply_add(plan.path, value, factor, addend);
      }
    }
  }
}

void StreamReference::erase_stores() const {
  for (const Store& store : stores_) std::memset(store.address, 0, vector_bytes_);
}

bool StreamReference::stores_match() const {
  return std::ranges::all_of(stores_, [&](const Store& store) {
    return std::memcmp(store.address, store.values.data(), vector_bytes_) == 0;
  });
}

// Folded bits may spell a NaN, which equals nothing as a number.
bool StreamReference::matches(const StreamState& end) const {
  using Bits = std::array<std::byte, sizeof(end.chains)>;
  return std::bit_cast<Bits>(end.chains) == std::bit_cast<Bits>(state_.chains) &&
         end.cursor == state_.cursor && stores_match();
}

}  // namespace peakbench::cpu
