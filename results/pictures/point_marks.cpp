#include "results/pictures/point_marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "core/units.h"

namespace peakbench::results {
namespace {

double distance(Spot from, Spot to) { return std::hypot(to.x - from.x, to.y - from.y); }

std::string tip(const Placement& placed) {
  return fmt::format("{}: {} at {} FLOP/B, {} of the {} roof", placed.point->name,
                     format_rate(placed.rate(), placed.compute.row->unit),
                     format_number(placed.intensity()), format_share(placed.share()),
                     placed.bound().label());
}

}  // namespace

void draw_points(Svg& svg, const Plot& plot, const std::vector<Placement>& placements,
                 double font_size, Obstacles& obstacles) {
  const auto spot = [&](const Placement& placed) {
    return plot.at(std::log10(placed.intensity()), std::log10(placed.rate()));
  };
  for (const Placement& placed : placements) {
    const Spot at = spot(placed);
    const Spot roof{at.x, plot.at(0, std::log10(placed.attainable())).y};
    svg.line({at, roof}, {Ink::point, 1, "1.5 2.5"});
    obstacles.add_line(at, roof);
    obstacles.add_solid(at, at, 7);
  }
  const Font font{Ink::point, "start", font_size, true};
  for (const Placement& placed : placements) {
    const Spot at = spot(placed);
    // Among close marks, only a leader line shows whose name is whose.
    const bool crowded = std::ranges::any_of(placements, [&](const Placement& other) {
      return &other != &placed && distance(at, spot(other)) < 20;
    });
    const std::string label = font.fitted(placed.point->name, plot.box.width() * 0.45);
    const Box box = obstacles.place(at, crowded ? 24 : 8, font.width(label) + 4, font.size + 2);
    const Spot nearest{std::clamp(at.x, box.left, box.right),
                       std::clamp(at.y, box.top, box.bottom)};
    if (distance(at, nearest) > 12) {
      svg.line({at, nearest}, {Ink::point, 0.6});
      obstacles.add_solid(at, nearest, 2);
    }
    svg.fill(box, Ink::paper, 0.85);
    svg.text({box.left + 2, (box.top + box.bottom) / 2}, label, font);
  }
  for (const Placement& placed : placements) {
    svg.mark(spot(placed), Mark::diamond, Ink::point, tip(placed));
  }
}

}  // namespace peakbench::results
