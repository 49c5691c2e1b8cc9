#include "results/roofline_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <set>

#include "core/text.h"
#include "core/units.h"
#include "results/roofline.h"

namespace peakbench::results {
namespace {

Text ridge_cell(const ComputeRoof& compute, const MemoryRoof& memory) {
  const std::string words = ridge_words(compute, memory);
  return compute.at_least() || memory.at_least() ? Text{words, Tone::caution} : Text{words};
}

Table ridge_table(const Roofline& roofline) {
  std::set<Type> types;
  for (const ComputeRoof& roof : roofline.compute) types.insert(roof.type);
  const MemoryRoof& memory = roofline.outermost();
  Table table{{{fmt::format("ridge (FLOP/B) at {}", format_rate(memory.rate(), memory.row->unit)),
                Align::left}}};
  for (const Type type : types) table.columns.push_back({upper_case(name(type))});
  for (const RoofKind kind : {RoofKind::no_fma, RoofKind::vector, RoofKind::matrix}) {
    if (!std::ranges::contains(roofline.compute, kind, &ComputeRoof::kind)) continue;
    Line& line = table.lines.emplace_back(Line{{{fmt::format("{} roof", roof_words(kind))}}});
    for (const Type type : types) {
      const ComputeRoof* roof = roofline.find(kind, type);
      line.cells.push_back(roof ? ridge_cell(*roof, memory) : Text{});
    }
  }
  return table;
}

Text above_the_roof(const Roofline& roofline, const Placement& placed) {
  if (placed.bound().at_least()) return {"It is above a roof that is only a lower bound."};
  const char* cause = placed.memory_bound() ? "some bytes came from a cache (--point has level=)"
                                            : "it ran on other units (--point has roof= and type=)";
  if (!placed.memory_bound() && placed.compute.kind != RoofKind::matrix &&
      roofline.find(RoofKind::matrix, placed.compute.type) != nullptr) {
    cause = "it ran on matrix units (add roof=matrix to --point)";
  }
  return {fmt::format("It is above its roof: {}, or a count or the time is wrong.", cause),
          Tone::caution};
}

Line point_line(const Roofline& roofline, const Point& point) {
  const Text name{shortened(point.name, 28)};
  const auto placed = roofline.place(point);
  if (!placed) return {{name}, {{"Not placed: " + roofline.why_unplaced(point), Tone::caution}}};
  const std::string& unit = placed->compute.row->unit;
  const bool unsure = placed->bound().at_least();
  Line line{{name,
             {format_rate(placed->rate(), unit)},
             {format_number(placed->intensity())},
             {placed->bound().label()},
             {(unsure ? "at least " : "") + format_rate(placed->attainable(), unit)},
             {(unsure ? "at most " : "") + format_share(placed->share())}}};
  if (name.words != point.name) line.remarks.push_back({point.name});
  if (placed->share() > 1.01) line.remarks.push_back(above_the_roof(roofline, *placed));
  return line;
}

}  // namespace

void add_roofline_tables(Document& document, const DeviceRecord& device) {
  const Roofline roofline(device);
  if (roofline.complete()) document.table(ridge_table(roofline));
  add_points_table(document, device);
}

void add_points_table(Document& document, const DeviceRecord& device) {
  const Roofline roofline(device);
  Table points{{{"your kernel", Align::left},
                {"rate"},
                {"FLOP/B"},
                {"bound by", Align::left},
                {"roof there"},
                {"reached"}}};
  for (const Point& point : device.points) points.lines.push_back(point_line(roofline, point));
  document.table(points);
}

}  // namespace peakbench::results
