#include "results/pictures/roofline_key.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include "core/row_id.h"
#include "core/text.h"
#include "results/pictures/roof_labels.h"

namespace peakbench::results {
namespace {

class Key {
 public:
  Key(Svg& svg, const Box& room, double font_size)
      : svg_(&svg),
        room_(room),
        font_{Ink::muted, "start", font_size},
        next_{room.left, room.top} {}

  void add(const Pen& pen, std::string_view words) {
    const Spot at = entry(29, words);
    svg_->line({at, {at.x + 23, at.y}}, pen);
  }

  void add(Mark shape, Ink ink, std::string_view words) {
    const Spot at = entry(16, words);
    svg_->mark({at.x + 6, at.y}, shape, ink, words);
  }

  // Writes the words, and returns the place that it leaves before them for a symbol.
  Spot entry(double symbol_px, std::string_view words) {
    const std::string text = font_.fitted(words, room_.width() - symbol_px);
    const double span = symbol_px + font_.width(text);
    if (next_.x > room_.left && next_.x + span > room_.right) next_ = {room_.left, next_.y + 18};
    const Spot at = next_;
    svg_->text({at.x + symbol_px, at.y}, text, font_);
    next_.x += span + 16;
    return at;
  }

  [[nodiscard]] double last_line() const { return next_.y; }

 private:
  Svg* svg_;
  Box room_;
  Font font_;
  Spot next_;
};

}  // namespace

double draw_key(Svg& svg, const Box& room, const Roofline& roofline, bool has_points,
                double font_size) {
  Key key(svg, room, font_size);
  for (const RoofKind kind : {RoofKind::matrix, RoofKind::vector, RoofKind::no_fma}) {
    if (std::ranges::contains(roofline.compute, kind, &ComputeRoof::kind)) {
      key.add(roof_pen(kind), roof_words(kind));
    }
  }
  key.add(Mark::ring, Ink::muted, "ridge point");

  std::set<std::string> swept;
  for (const Row* row : roofline.sweep) swept.insert(upper_case(RowId(row->id).type_name));
  const auto sweeps = [&](Status status) {
    return std::ranges::contains(roofline.sweep, status, &Row::status);
  };
  const std::string sweep = listed({swept.begin(), swept.end()}) + " sweep";
  if (sweeps(Status::ok)) key.add(Mark::dot, Ink::text, sweep);
  if (sweeps(Status::disturbed))
    key.add(Mark::triangle, Ink::text, sweep + ", disturbed: at least");
  if (has_points) key.add(Mark::diamond, Ink::point, "application kernel");
  if (std::ranges::any_of(roofline.compute, &Roof::at_least) ||
      std::ranges::any_of(roofline.memory, &Roof::at_least)) {
    key.entry(0, "≥ at least: disturbed, or the chip has a faster path");
  }
  return key.last_line();
}

}  // namespace peakbench::results
