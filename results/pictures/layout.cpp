#include "results/pictures/layout.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace peakbench::results {
namespace {

constexpr double solid_weight = 50;

double band_of(double y) { return std::floor(y / 4); }

}  // namespace

// Less one gap for each label before it, the positions only have to ascend. Pooling neighbours that
// are out of order at their mean gives the least squared movement.
std::vector<double> spread_out(const std::vector<double>& wishes, double gap, double first,
                               double last) {
  struct Pool {
    double sum;
    int count;
    [[nodiscard]] double mean() const { return sum / count; }
  };
  std::vector<Pool> pools;
  double taken = 0;
  for (const double wish : wishes) {
    Pool pool{wish - taken, 1};
    for (; !pools.empty() && pools.back().mean() > pool.mean(); pools.pop_back()) {
      pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
    }
    pools.push_back(pool);
    taken += gap;
  }
  std::vector<double> positions;
  for (const Pool& pool : pools) {
    const double start = std::max(first, std::min(pool.mean(), last - (taken - gap)));
    for (int member = 0; member < pool.count; ++member) {
      positions.push_back(start + gap * static_cast<double>(positions.size()));
    }
  }
  return positions;
}

void Obstacles::add_solid(Spot from, Spot to, double radius) {
  add(from, to, radius, solid_weight);
}

void Obstacles::add_line(Spot from, Spot to) { add(from, to, 2, 1); }

void Obstacles::add(Spot from, Spot to, double radius, double weight) {
  const int steps = static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) / radius);
  for (int step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / std::max(steps, 1);
    const Spot at{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
    keep({{at.x - radius, at.y - radius, at.x + radius, at.y + radius}, weight});
  }
}

void Obstacles::keep(const Patch& patch) {
  tallest_ = std::max(tallest_, patch.box.bottom - patch.box.top);
  bands_[band_of(patch.box.top)].push_back(patch);
}

Box Obstacles::place(Spot anchor, int clearance, double width, double height) {
  constexpr std::array<Spot, 8> sides{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {1, -1}, {0, -1}, {-1, 1}, {-1, -1}}};
  Box best;
  double least = std::numeric_limits<double>::infinity();
  for (int distance = clearance; distance < 160; distance += 8) {
    for (const Spot side : sides) {
      const double left =
          std::min(anchor.x + side.x * (distance + width / 2) - width / 2, plot_.right - width - 2);
      const double top = anchor.y + side.y * (distance + height / 2) - height / 2;
      const Box box{left, top, left + width, top + height};
      double cost = 6.0 * distance + 2 * solid_weight * (width * height - box.overlap(plot_));
      const auto end = bands_.upper_bound(band_of(box.bottom));
      for (auto band = bands_.lower_bound(band_of(box.top - tallest_)); band != end && cost < least;
           ++band) {
        for (const Patch& patch : band->second) cost += patch.weight * box.overlap(patch.box);
      }
      if (cost < least - 1) {
        least = cost;
        best = box;
      }
    }
  }
  keep({best, solid_weight});
  return best;
}

}  // namespace peakbench::results
