// What a command shows, apart from how: headings, paragraphs and tables of plain text.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/record.h"

namespace peakbench::results {

enum class Tone : std::uint8_t { plain, faint, good, caution, bad };

struct Text {
  std::string words;
  Tone tone = Tone::plain;
};

// `figure` lines up the ends of the cells' first numbers, so that their units line up too.
enum class Align : std::uint8_t { left, figure };

struct Column {
  std::string heading;
  Align align = Align::figure;
  std::string group;   // a heading over neighbouring columns
  bool spare = false;  // the first to go where the table is too wide for a terminal
};

struct Line {
  std::vector<Text> cells;    // may be fewer than the columns
  std::vector<Text> remarks;  // sentences about this line, of any length
  bool nested = false;        // it belongs to the line above
};

// The first column names the lines.
struct Table {
  std::vector<Column> columns;
  std::vector<Line> lines;

  // A copy with only these columns.
  [[nodiscard]] Table select(const std::vector<std::size_t>& indices) const;
};

struct Heading {
  std::string words;
};

// The place of a picture, which only the HTML page draws. It points into the record.
struct Picture {
  enum class Subject : std::uint8_t { claims, roofline, load };

  Subject subject{};
  const DeviceRecord* device = nullptr;
};

// Each format escapes the text itself, so it may come from anywhere.
struct Document {
  std::vector<std::variant<Heading, Text, Table, Picture>> blocks;

  void heading(std::string words);
  void paragraph(std::string words, Tone tone = Tone::plain);

  // Leaves out the columns that are empty, and a table with no lines.
  void table(const Table& table);
};

inline constexpr std::size_t terminal_columns = 100;

// Wraps paragraphs, and cuts a table that is too wide into several.
std::string to_terminal(const Document& document, bool colour = false);

std::string to_markdown(const Document& document);

}  // namespace peakbench::results
