#include "results/pictures/roofline_svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/errors.h"
#include "core/text.h"
#include "core/units.h"
#include "results/pictures/point_marks.h"
#include "results/pictures/roof_labels.h"
#include "results/pictures/roofline_key.h"

namespace peakbench::results {
namespace {

constexpr double wide_px = 860;
constexpr double narrow_px = 380;

double exponent(const Roof& roof) { return std::log10(roof.rate()); }

class Panel {
 public:
  Panel(const DeviceRecord& device, Width width, double title_px)
      : roofline_(device),
        labels_{width == Width::wide, width == Width::wide ? 12 : 10.5},
        width_(width == Width::wide ? wide_px : narrow_px),
        fastest_memory_(exponent(std::ranges::max(roofline_.memory, {}, &Roof::rate))) {
    for (const Point& point : device.points) {
      if (const auto placement = roofline_.place(point)) placements_.push_back(*placement);
    }
    const bool wide = width == Width::wide;
    const double right =
        std::max(width_ * 0.55, width_ - labels_.margin_width(roofline_) - (wide ? 14 : 2));
    const double top = title_px + (wide ? 28 : 10);
    plot_.box = {wide ? 66.0 : 50.0, top, right, top + (wide ? 460 : 370)};
    choose_ranges();
  }

  // Returns the height that it takes.
  double draw(Svg& svg) const {
    Obstacles obstacles(plot_.box);
    plot_.draw(svg, labels_.font_size);
    name_axes(svg);
    draw_memory_roofs(svg, obstacles);
    draw_compute_roofs(svg, obstacles);
    labels_.draw_slanted(svg, plot_, roofline_, obstacles);
    labels_.draw_margin(svg, plot_, roofline_);
    draw_sweep(svg, obstacles);
    draw_points(svg, plot_, placements_, labels_.font_size, obstacles);
    const Box below{labels_.figures ? plot_.box.left : 8, plot_.box.bottom + 62, width_ - 8};
    return draw_key(svg, below, roofline_, !placements_.empty(), labels_.font_size - 0.5) + 18;
  }

 private:
  // Every slanted roof starts at the left edge, with room for its label below the lowest flat one.
  void choose_ranges() {
    const double slowest_memory = exponent(std::ranges::min(roofline_.memory, {}, &Roof::rate));
    double top = exponent(roofline_.compute.front());
    double left = exponent(roofline_.compute.back()) - fastest_memory_ - 1.1;
    double right = top - slowest_memory + 0.5;
    double bottom = exponent(roofline_.compute.back());
    const auto include = [&](double intensity, double rate) {
      left = std::min(left, std::log10(intensity) - 0.2);
      right = std::max(right, std::log10(intensity) + 0.2);
      bottom = std::min(bottom, std::log10(rate) - 0.25);
      top = std::max(top, std::log10(rate));
    };
    for (const Row* row : roofline_.sweep) include(*row->intensity, *row->rate);
    for (const Placement& placed : placements_) include(placed.intensity(), placed.rate());
    plot_.x = log_axis(left, right, 0);
    prefix_ = prefix_for(roofline_.compute.front().rate() / 5);
    plot_.y = log_axis(std::min(bottom, left + slowest_memory - 0.1), top + 0.2,
                       static_cast<int>(std::lround(std::log10(prefix_.factor))));
  }

  void name_axes(Svg& svg) const {
    const Box& box = plot_.box;
    Font font{Ink::text, "middle", labels_.font_size + 1};
    svg.text({(box.left + box.right) / 2, box.bottom + 37}, "Arithmetic intensity (FLOP/B)", font);
    font.degrees = -90;
    svg.text({labels_.figures ? 18.0 : 7.0, (box.top + box.bottom) / 2},
             fmt::format("Performance ({}FLOP/s)", prefix_.symbol), font);
  }

  void draw_memory_roofs(Svg& svg, Obstacles& obstacles) const {
    const double top = exponent(roofline_.compute.front());
    for (const MemoryRoof& roof : roofline_.memory) {
      const Spot from = plot_.at(plot_.x.low, plot_.x.low + exponent(roof));
      const Spot to = plot_.at(top - exponent(roof), top);
      const bool outermost = &roof == &roofline_.outermost();
      svg.line({from, to}, outermost ? Pen{Ink::memory, 1.8} : Pen{Ink::muted, 0.9});
      obstacles.add_line(from, to);
    }
  }

  // Left of its ridge a roof holds only for data in a cache, and is faint. Solid roofs go first,
  // so that dashes show on top of them.
  void draw_compute_roofs(Svg& svg, Obstacles& obstacles) const {
    std::vector<ComputeRoof> roofs = roofline_.compute;
    std::ranges::stable_sort(roofs, {}, &ComputeRoof::kind);
    const auto corner = [&](const Roof& roof, double memory_exponent) {
      return plot_.at(exponent(roof) - memory_exponent, exponent(roof));
    };
    const double outermost = exponent(roofline_.outermost());
    for (const ComputeRoof& roof : roofs) {
      const Spot start = corner(roof, fastest_memory_);
      const Spot end{plot_.box.right, start.y};
      Pen pen = roof_pen(roof.kind);
      svg.line({end, corner(roof, outermost)}, pen);
      pen.opacity = 0.4;
      svg.line({corner(roof, outermost), start}, pen);
      obstacles.add_line(start, end);
    }
    for (const ComputeRoof& roof : roofs) {
      svg.mark(corner(roof, outermost), Mark::ring, roof_pen(roof.kind).ink,
               fmt::format("{}, {}: ridge at {} FLOP/B", roof.row->id, roof_figure(roof),
                           format_number(ridge(roof, roofline_.outermost()))));
      obstacles.add_solid(corner(roof, outermost), corner(roof, outermost), 5);
    }
  }

  void draw_sweep(Svg& svg, Obstacles& obstacles) const {
    for (const Row* row : roofline_.sweep) {
      const Spot at = plot_.at(std::log10(*row->intensity), std::log10(*row->rate));
      svg.mark(at, row->status == Status::ok ? Mark::dot : Mark::triangle, Ink::text,
               fmt::format("{}: {} at {} FLOP/B", row->id, roof_figure({row}),
                           format_exact(*row->intensity, 3)));
      obstacles.add_solid(at, at, 4);
    }
  }

  Roofline roofline_;
  std::vector<Placement> placements_;
  RoofLabels labels_;
  double width_;
  double fastest_memory_;  // as an exponent
  Plot plot_;
  Prefix prefix_;
};

void draw_title(Svg& svg, const Run& run, const DeviceRecord& device) {
  const Font title{.size = 15, .bold = true};
  const Font small{Ink::muted, "start", 11.5};
  const auto units = static_cast<std::size_t>(device.units);
  std::string facts = counted(units, device.is_gpu() ? "SM" : "core");
  if (device.units_present > device.units) facts += fmt::format(" of {}", *device.units_present);
  facts += fmt::format(" · {} of {} · measured by peakbench {}", device.id,
                       shortened(run.host.name), run.build.version);
  if (run.time) facts += " on " + run.time->substr(0, run.time->find('T'));
  if (run.partial) facts += " · interrupted";
  svg.text({66, 20}, title.fitted(device.name, wide_px - 160), title);
  svg.text({66, 39}, small.fitted(facts, wide_px - 160), small);
}

}  // namespace

std::string roofline_element(const DeviceRecord& device, Width width) {
  Svg svg;
  const double height = Panel(device, width, 0).draw(svg);
  return svg.element(width == Width::wide ? wide_px : narrow_px, height,
                     "Roofline of " + device.name);
}

void require_roofline(const Run& run) {
  const auto drawable = [](const DeviceRecord& device) { return Roofline(device).complete(); };
  if (std::ranges::any_of(run.devices, drawable)) return;
  throw BadInput(fmt::format(
      "--svg has no roofline to draw: {}",
      run.devices.empty() ? "the run has no devices." : Roofline(run.devices.front()).lack()));
}

std::string to_svg(const Run& run) {
  require_roofline(run);
  Svg sheet;
  double height = 0;
  for (const DeviceRecord& device : run.devices) {
    Svg panel;
    draw_title(panel, run, device);
    const Roofline roofline(device);
    double taken = 90;
    if (roofline.complete()) {
      taken = Panel(device, Width::wide, 34).draw(panel);
    } else {
      panel.text({66, 62}, fmt::format("No roofline: {}", roofline.lack()));
    }
    sheet.insert(panel, height);
    height += taken;
  }
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
         sheet.element(wide_px, height, "Rooflines measured on " + run.host.name);
}

}  // namespace peakbench::results
