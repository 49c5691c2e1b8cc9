#include "core/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace peakbench {
namespace {

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

std::string mapped(std::string_view text, int (*change)(int)) {
  std::string result(text);
  for (char& byte : result) byte = static_cast<char>(change(static_cast<unsigned char>(byte)));
  return result;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string line;
  for (const char letter : valid_utf8(text)) {
    const auto byte = static_cast<unsigned char>(letter);
    // U+0080 to U+009F are controls too, and one of them starts an escape sequence.
    const bool high_control = line.ends_with('\xC2') && byte < 0xA0;
    if (high_control) line.pop_back();
    line += high_control || std::iscntrl(byte) != 0 ? ' ' : letter;
  }
  return line;
}

std::string shortened(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return std::string(text);
  while (max_bytes > 0 && continues_a_character(text[max_bytes])) --max_bytes;
  return fmt::format("{}...", text.substr(0, max_bytes));
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) { return mapped(text, std::tolower); }
std::string upper_case(std::string_view text) { return mapped(text, std::toupper); }

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(separators));
    if (!piece.empty()) pieces.emplace_back(piece);
    text.remove_prefix(std::min(text.size(), piece.size() + 1));
  }
  return pieces;
}

std::size_t length(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_a_character));
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  if (length(text) <= width) return {std::string(text)};
  std::vector<std::string> lines;
  for (const std::string& word : split(text, " ")) {
    if (!lines.empty() && length(lines.back()) + 1 + length(word) <= width) {
      lines.back() += " " + word;
    } else {
      lines.push_back(word);
    }
  }
  return lines;
}

std::string sentence(std::string text) {
  text.replace(0, 1, upper_case(text.substr(0, 1)));
  return text.ends_with('.') ? text : text + '.';
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::string_view last) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last,
                     items.back());
}

}  // namespace peakbench
