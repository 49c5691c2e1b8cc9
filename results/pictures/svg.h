// The few SVG elements that the pictures are made of.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace peakbench::results {

// Text that stays text in XML and HTML, in an element or in a quoted attribute.
std::string escaped(std::string_view text);

// In pixels, from the top left.
struct Spot {
  double x = 0;
  double y = 0;
};

struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  [[nodiscard]] double width() const { return right - left; }
  [[nodiscard]] double height() const { return bottom - top; }
  [[nodiscard]] double overlap(const Box& other) const;  // the area in common
};

// A colour by its purpose. An element carries its light value, which any SVG reader understands,
// and its name as a class, by which the HTML page gives it a dark one.
enum class Ink : std::uint8_t { text, muted, grid, paper, vector, matrix, no_fma, memory, point };

struct Pen {
  Ink ink = Ink::text;
  double width = 1;
  std::string_view dashes = "none";
  double opacity = 1;
};

struct Font {
  Ink ink = Ink::text;
  std::string_view anchor = "start";
  double size = 12;
  bool bold = false;
  double degrees = 0;  // clockwise, about the anchor

  // An estimate for Helvetica and its metric twins, which errs on the wide side.
  [[nodiscard]] double width(std::string_view text) const;

  // The text, cut short with an ellipsis if it is wider than `room`.
  [[nodiscard]] std::string fitted(std::string_view text, double room) const;
};

enum class Mark : std::uint8_t { dot, ring, triangle, diamond };

class Svg {
 public:
  void line(const std::vector<Spot>& spots, const Pen& pen);
  void fill(const Box& box, Ink ink, double opacity = 1);

  // `at` is on the text's middle line.
  void text(Spot at, std::string_view words, const Font& font = {});

  // A viewer shows the tip when the pointer rests on the mark.
  void mark(Spot at, Mark shape, Ink ink, std::string_view tip);

  void insert(const Svg& other, double down);

  // One <svg> element on a background. The title is what a screen reader says.
  [[nodiscard]] std::string element(double width, double height, std::string_view title) const;

 private:
  std::string body_;
};

}  // namespace peakbench::results
