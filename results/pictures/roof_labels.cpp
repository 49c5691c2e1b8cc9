#include "results/pictures/roof_labels.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numbers>
#include <string_view>
#include <vector>

#include "core/text.h"
#include "core/units.h"

namespace peakbench::results {
namespace {

constexpr double leader_width = 20;
constexpr double ridge_width = 56;

struct Entry {
  const ComputeRoof* roof = nullptr;
  std::string label;
};

// "FP16 FMA" and "BF16 FMA" become "FP16, BF16 FMA" where they print the same figure.
std::vector<Entry> entries(const Roofline& roofline) {
  std::vector<Entry> all;
  for (const ComputeRoof& roof : roofline.compute) {
    const std::string label = roof.label();
    const std::size_t space = std::min(label.find(' '), label.size());
    const std::string_view words = std::string_view(label).substr(space);
    const auto twin = std::ranges::find_if(all, [&](const Entry& entry) {
      return entry.label.ends_with(words) && roof_figure(*entry.roof) == roof_figure(roof);
    });
    if (twin == all.end()) {
      all.push_back({&roof, label});
    } else {
      twin->label.insert(twin->label.size() - words.size(), ", " + label.substr(0, space));
    }
  }
  return all;
}

struct SlantedLabel {
  double left_y = 0;  // where its roof meets the plot's left edge
  bool below = false;
  std::string text;
};

// A label sits above its roof. Without room there it goes below, or else joins the one before.
std::vector<SlantedLabel> slanted_labels(const Plot& plot, std::vector<MemoryRoof> roofs,
                                         double room_px, bool figures) {
  std::ranges::stable_sort(roofs, std::greater(), &Roof::rate);
  const auto left_y = [&](std::size_t index) {
    return plot.at(plot.x.low, plot.x.low + std::log10(roofs[index].rate())).y;
  };
  std::vector<SlantedLabel> labels;
  double taken_to = plot.box.top - room_px;
  for (std::size_t index = 0; index < roofs.size(); ++index) {
    const double y = left_y(index);
    const MemoryRoof& roof = roofs[index];
    const std::string text =
        figures ? roof.label() + " " + roof_figure(roof) : upper_case(roof.level);
    const bool above = index == 0 || y - taken_to >= room_px;
    const bool below = !above && (index + 1 == roofs.size() || left_y(index + 1) - y >= room_px);
    if (above || below) {
      labels.push_back({y, below, text});
    } else {
      labels.back().text += " · " + text;
    }
    taken_to = below ? y + room_px : y;
  }
  return labels;
}

}  // namespace

Pen roof_pen(RoofKind kind) {
  if (kind == RoofKind::matrix) return {Ink::matrix, 2.2, "8 6"};
  if (kind == RoofKind::no_fma) return {Ink::no_fma, 3, "3 4"};
  return {Ink::vector, 1.6};
}

std::string roof_figure(const Roof& roof) {
  return (roof.at_least() ? "≥ " : "") + format_rate(roof.rate(), roof.row->unit);
}

double RoofLabels::margin_width(const Roofline& roofline) const {
  const Font font{.size = font_size};
  double names = 0;
  double rates = 0;
  for (const Entry& entry : entries(roofline)) {
    names = std::max(names, font.width(entry.label));
    rates = std::max(rates, font.width(roof_figure(*entry.roof)));
  }
  return leader_width + names + (figures ? 6 + rates + ridge_width : 0);
}

void RoofLabels::draw_margin(Svg& svg, const Plot& plot, const Roofline& roofline) const {
  const std::vector<Entry> all = entries(roofline);
  std::vector<double> heights;
  heights.reserve(all.size());
  for (const Entry& entry : all) heights.push_back(plot.at(0, std::log10(entry.roof->rate())).y);
  const std::vector<double> lines =
      spread_out(heights, font_size + 2, plot.box.top + 8, plot.box.bottom);
  const double edge = plot.box.right;
  const double right = edge + margin_width(roofline);
  for (std::size_t index = 0; index < all.size(); ++index) {
    const ComputeRoof& roof = *all[index].roof;
    const Ink ink = roof_pen(roof.kind).ink;
    const double y = lines[index];
    svg.line({{edge + 2, heights[index]}, {edge + leader_width - 4, y}}, {ink, 0.7});
    svg.text({edge + leader_width, y}, all[index].label, {ink, "start", font_size});
    if (!figures) continue;
    svg.text({right - ridge_width, y}, roof_figure(roof), {ink, "end", font_size});
    svg.text({right, y}, ridge_words(roof, roofline.outermost()), {Ink::muted, "end", font_size});
  }
  if (!figures) return;
  const Font heading{Ink::muted, "end", font_size - 1.5};
  svg.text({right, lines.front() - 29}, "ridge,", heading);
  svg.text({right, lines.front() - 17}, "FLOP/B", heading);
}

void RoofLabels::draw_slanted(Svg& svg, const Plot& plot, const Roofline& roofline,
                              Obstacles& obstacles) const {
  const Spot origin = plot.at(0, 0);
  const Spot onward = plot.at(1, 1);
  const double angle = std::atan2(onward.y - origin.y, onward.x - origin.x);
  const Spot along{std::cos(angle), std::sin(angle)};
  const Font font{Ink::memory, "start", font_size, false, angle * 180 / std::numbers::pi};
  for (const SlantedLabel& label :
       slanted_labels(plot, roofline.memory, (font_size + (figures ? 5 : 2)) / along.x, figures)) {
    const double aside = (label.below ? 1 : -1) * (font_size / 2 + (figures ? 4.5 : 2.5));
    const double inset = (figures ? 20 : 14) / along.x;
    const Spot start{plot.box.left + inset * along.x - aside * along.y,
                     label.left_y + inset * along.y + aside * along.x};
    const double span = font.width(label.text);
    svg.text(start, label.text, font);
    obstacles.add_solid(start, {start.x + span * along.x, start.y + span * along.y}, font_size / 2);
  }
}

}  // namespace peakbench::results
