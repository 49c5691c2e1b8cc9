#include "results/pictures/svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <utility>

#include "core/text.h"

namespace peakbench::results {
namespace {

// The hues stay apart under the common kinds of colour blindness, and each reads as text on white.
std::string ink_attributes(Ink ink) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> inks{
      {{"text", "#1b1f24"},
       {"muted", "#5c6570"},
       {"grid", "#e4e7eb"},
       {"paper", "#ffffff"},
       {"vector", "#0b62b4"},
       {"matrix", "#c2500a"},
       {"no-fma", "#0a7d62"},
       {"memory", "#3d4651"},
       {"point", "#a3238e"}}};
  const auto& [purpose, colour] = inks.at(static_cast<std::size_t>(ink));
  return fmt::format(R"(class="ink-{}" color="{}")", purpose, colour);
}

// For DejaVu Sans, which a Linux without the fonts that we name uses, and which is the widest.
double width_in_ems(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  if (code >= 0x80) return 0.36;  // a third of a CJK character, or half of an accented one
  if (std::string_view(" .,:;!|/'()[]fijlt-rI").contains(byte)) return 0.35;
  if (std::string_view("mwMW@%").contains(byte)) return 0.95;
  return std::isupper(code) != 0 ? 0.72 : 0.63;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char letter : printable(text)) {
    if (!std::string_view("&<>\"'").contains(letter)) {
      markup += letter;
    } else {
      markup += letter == '&'   ? "&amp;"
                : letter == '<' ? "&lt;"
                : letter == '>' ? "&gt;"
                                : fmt::format("&#{};", static_cast<int>(letter));
    }
    // XML forbids U+FFFE and U+FFFF, which become U+FFFD.
    if (markup.ends_with("\uFFFE") || markup.ends_with("\uFFFF")) markup.back() = '\xBD';
  }
  return markup;
}

double Box::overlap(const Box& other) const {
  return std::max(0.0, std::min(right, other.right) - std::max(left, other.left)) *
         std::max(0.0, std::min(bottom, other.bottom) - std::max(top, other.top));
}

double Font::width(std::string_view text) const {
  double ems = 0;
  for (const char byte : text) ems += width_in_ems(byte);
  return ems * size * (bold ? 1.06 : 1);
}

std::string Font::fitted(std::string_view text, double room) const {
  if (width(text) <= room) return std::string(text);
  std::size_t bytes = 0;
  while (width(shortened(text, bytes + 1)) <= room) ++bytes;
  return shortened(text, bytes);
}

void Svg::line(const std::vector<Spot>& spots, const Pen& pen) {
  body_ += fmt::format(R"(<polyline {} fill="none" stroke="currentColor" stroke-width="{}")",
                       ink_attributes(pen.ink), pen.width);
  if (pen.dashes != "none") body_ += fmt::format(R"( stroke-dasharray="{}")", pen.dashes);
  if (pen.opacity < 1) body_ += fmt::format(R"( stroke-opacity="{}")", pen.opacity);
  body_ += R"( points=")";
  for (const Spot& spot : spots) body_ += fmt::format("{:.1f},{:.1f} ", spot.x, spot.y);
  body_ += "\"/>\n";
}

void Svg::fill(const Box& box, Ink ink, double opacity) {
  body_ += fmt::format(
      R"(<rect {} fill="currentColor" fill-opacity="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" )"
      "height=\"{:.1f}\"/>\n",
      ink_attributes(ink), opacity, box.left, box.top, box.width(), box.height());
}

void Svg::text(Spot at, std::string_view words, const Font& font) {
  // Converters to PDF differ on dominant-baseline, so the baseline is worked out here.
  body_ += fmt::format(
      R"(<text {} fill="currentColor" x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}")",
      ink_attributes(font.ink), at.x, at.y + 0.35 * font.size, font.size, font.anchor);
  if (font.bold) body_ += R"( font-weight="bold")";
  if (font.degrees != 0) {
    body_ += fmt::format(" transform=\"rotate({:.2f} {:.1f} {:.1f})\"", font.degrees, at.x, at.y);
  }
  body_ += fmt::format(">{}</text>\n", escaped(words));
}

void Svg::mark(Spot at, Mark shape, Ink ink, std::string_view tip) {
  const auto circle = [](Ink colour, double radius) {
    return fmt::format(R"(<circle {} fill="currentColor" r="{}"/>)", ink_attributes(colour),
                       radius);
  };
  const auto polygon = [&](std::string_view corners) {
    return fmt::format(R"(<polygon fill="currentColor" {} points="{}"/>)", ink_attributes(ink),
                       corners);
  };
  const std::array shapes{circle(ink, 2.8), circle(ink, 4.2) + circle(Ink::paper, 2.7),
                          polygon("0,-4.5 4,3 -4,3"), polygon("0,-6 6,0 0,6 -6,0")};
  body_ += fmt::format("<g transform=\"translate({:.1f} {:.1f})\"><title>{}</title>{}</g>\n", at.x,
                       at.y, escaped(tip), shapes.at(static_cast<std::size_t>(shape)));
}

void Svg::insert(const Svg& other, double down) {
  body_ += fmt::format("<g transform=\"translate(0 {:.0f})\">\n{}</g>\n", down, other.body_);
}

std::string Svg::element(double width, double height, std::string_view title) const {
  Svg background;
  background.fill({0, 0, width, height}, Ink::paper);
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" )"
                     R"(font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">)"
                     "\n<title>{2}</title>\n{3}{4}</svg>\n",
                     width, height, escaped(title), background.body_, body_);
}

}  // namespace peakbench::results
