#include "cpu/memory/stream_plan.h"

#include <algorithm>

namespace peakbench::cpu {
namespace {

using Action = StreamStep::Action;

// About what one stream moves while a line comes from memory.
constexpr std::size_t prefetch_distance_bytes = 2048;

// Lists the body's steps. Its consecutive lines go to the streams in turn.
class StepList {
 public:
  explicit StepList(const StreamPlan& plan) : plan_(plan) {}

  void access(Action action, std::size_t array, std::size_t vector) {
    const std::size_t byte = vector * plan_.path.vector_bytes;
    const std::size_t line = byte / line_bytes;
    const std::size_t streams = plan_.tactic.streams;
    const std::size_t offset = (((array * streams) + (line % streams)) * plan_.stream_bytes()) +
                               (line / streams * line_bytes) + (byte % line_bytes);
    const bool cached = action != Action::store || !plan_.traffic.non_temporal;
    if (plan_.tactic.prefetch_level > 0 && cached && byte % line_bytes == 0) {
      steps.push_back({Action::prefetch, 0, offset + prefetch_distance_bytes});
    }
    steps.push_back({action, vector % plan_.path.chains, offset});
  }

  void move(std::size_t vector) {
    const Traffic traffic = plan_.traffic;
    const bool folded = !traffic.stores() && (!plan_.path.folds_pairs || vector % 2 == 1);
    if (traffic.sources() > 0) access(folded ? Action::fold : Action::load, 0, vector);
    if (traffic.sources() > 1) access(Action::multiply_add, 1, vector);
    if (traffic.stores()) access(Action::store, traffic.sources(), vector);
  }

  // Each chain takes in a vector of each source, and is spun before it is stored.
  void compute(std::size_t first_vector) {
    const Traffic traffic = plan_.traffic;
    const std::size_t end = first_vector + plan_.path.chains;
    for (std::size_t vector = first_vector; vector < end; ++vector) {
      for (std::size_t source = 0; source < traffic.sources(); ++source) {
        access(Action::multiply_add, source, vector);
      }
    }
    if (plan_.spins() > 0) steps.push_back({Action::spin});
    for (std::size_t vector = first_vector; traffic.stores() && vector < end; ++vector) {
      access(Action::store, traffic.sources(), vector);
    }
  }

  std::vector<StreamStep> steps;

 private:
  const StreamPlan& plan_;
};

}  // namespace

std::size_t Traffic::sources() const {
  if (access == Access::write) return 0;
  return access == Access::triad ? 2 : 1;
}

std::string Traffic::pattern() const {
  return std::string(name(access)) + (non_temporal ? "-nt" : "");
}

std::size_t StreamPlan::bodies_per_trip() const {
  return tactic.lines == 0 ? 1 : trip_bytes() / (traffic.arrays() * tactic.lines * line_bytes);
}

std::size_t StreamPlan::trips_per_pass() const {
  return std::max<std::size_t>(2, room_bytes / trip_bytes());
}

std::size_t StreamPlan::advance_bytes() const {
  return trip_bytes() / (traffic.arrays() * tactic.streams);
}

std::size_t StreamPlan::spins() const {
  if (fmas_per_element == 0) return 0;
  return (static_cast<std::size_t>(fmas_per_element) * traffic.arrays()) - traffic.sources();
}

double StreamPlan::intensity() const {
  return rated_operations(work()) / static_cast<double>(trip_bytes());
}

std::vector<StreamStep> StreamPlan::steps() const {
  StepList list(*this);
  const std::size_t vectors =
      trip_bytes() / (bodies_per_trip() * traffic.arrays() * path.vector_bytes);
  for (std::size_t vector = 0; vector < vectors; ++vector) {
    if (fmas_per_element == 0) {
      list.move(vector);
    } else if (vector % path.chains == 0) {
      list.compute(vector);
    }
  }
  return list.steps;
}

std::vector<Work> StreamPlan::work() const {
  std::size_t bytes = 0;
  std::size_t multiply_adds = 0;
  for (const StreamStep& step : steps()) {
    if (step.action == Action::multiply_add) ++multiply_adds;
    if (step.action == Action::spin) {
      multiply_adds += spins() * path.chains;
    } else if (step.action != Action::prefetch) {
      bytes += path.vector_bytes;
    }
  }
  bytes *= bodies_per_trip();
  multiply_adds *= bodies_per_trip();
  if (fmas_per_element == 0) return {{Op::move, Type::fp64, static_cast<double>(bytes)}};
  const double elements = static_cast<double>(multiply_adds * path.vector_bytes) / sizeof(double);
  if (path.fused) return {{Op::fma, Type::fp64, 2 * elements}};
  return {{Op::mul, Type::fp64, elements}, {Op::add, Type::fp64, elements}};
}

}  // namespace peakbench::cpu
