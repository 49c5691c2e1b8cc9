// A document as text for a terminal.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/text.h"
#include "results/document.h"

namespace peakbench::results {
namespace {

constexpr std::size_t indent = 2;
constexpr std::size_t narrow_gap = 2;
constexpr std::size_t wide_gap = 4;

std::string spaces(std::size_t count) { return std::string(count, ' '); }

// The characters up to the end of the first number; all of them if there is none.
std::size_t number_end(std::string_view text) {
  const std::size_t start = text.find_first_of("0123456789");
  return length(text.substr(0, text.find_first_not_of("0123456789.,", start)));
}

// Pads a column's cells to one width, which it returns.
std::size_t pad_column(Table& table, std::size_t index) {
  Column& column = table.columns[index];
  const bool figures = column.align == Align::figure;
  std::size_t pivot = 0;
  for (Line& line : table.lines) {
    std::string& words = line.cells[index].words;
    words = spaces(index == 0 && line.nested ? indent : 0) + printable(words);
    pivot = std::max(pivot, number_end(words));
  }
  std::size_t content = 0;
  for (Line& line : table.lines) {
    std::string& words = line.cells[index].words;
    if (figures) words.insert(0, spaces(pivot - number_end(words)));
    content = std::max(content, length(words));
  }
  column.heading = printable(column.heading);
  const std::size_t width = std::max(content, length(column.heading));
  const auto pad = [&](std::string& words, std::size_t block) {
    if (figures) words.insert(0, spaces(width - block));
    words += spaces(width - length(words));
  };
  for (Line& line : table.lines) pad(line.cells[index].words, content);
  pad(column.heading, length(column.heading));
  return width;
}

// Of a table whose columns are padded.
std::size_t width_of(const Table& table, const std::vector<std::size_t>& page, std::size_t gap) {
  std::size_t width = indent + (gap * (page.size() - 1));
  for (const std::size_t index : page) width += length(table.columns[index].heading);
  return width;
}

// The columns of each table to print. Spare columns go first; then the rest run on to further
// tables, whole groups at a time, each with the first column again.
std::vector<std::vector<std::size_t>> paginate(const Table& table) {
  const auto fits = [&](const std::vector<std::size_t>& page) {
    return width_of(table, page, narrow_gap) <= terminal_columns;
  };
  std::vector<std::size_t> kept(table.columns.size());
  std::ranges::iota(kept, 0);
  for (std::size_t index = 1; index < table.columns.size() && !fits(kept); ++index) {
    if (table.columns[index].spare) std::erase(kept, index);
  }
  std::vector<std::vector<std::size_t>> pages{{0}};
  for (auto start = kept.begin() + 1; start != kept.end();) {
    const std::string& group = table.columns[*start].group;
    const auto stop = std::find_if(start + 1, kept.end(), [&](std::size_t index) {
      return group.empty() || table.columns[index].group != group;
    });
    std::vector<std::size_t> longer = pages.back();
    longer.insert(longer.end(), start, stop);
    if (!fits(longer) && pages.back().size() > 1) pages.push_back({0});
    pages.back().insert(pages.back().end(), start, stop);
    start = stop;
  }
  return pages;
}

// A table that runs on shows a line only where it has figures, and its remarks only once.
std::vector<Table> split_into(const Table& table,
                              const std::vector<std::vector<std::size_t>>& pages) {
  const auto has_figures = [](const Line& line) {
    return std::any_of(line.cells.begin() + 1, line.cells.end(),
                       [](const Text& cell) { return !trimmed(cell.words).empty(); });
  };
  std::vector<Table> parts;
  parts.reserve(pages.size());
  std::vector<bool> shown(table.lines.size());
  for (const std::vector<std::size_t>& page : pages) {
    Table& part = parts.emplace_back(table.select(page));
    bool heads_figures = false;
    for (std::size_t index = part.lines.size(); index-- > 0;) {
      Line& line = part.lines[index];
      const bool kept = has_figures(line) || (heads_figures && !line.nested) ||
                        (!shown[index] && !has_figures(table.lines[index]));
      heads_figures = line.nested && (heads_figures || kept);
      if (shown[index]) line.remarks.clear();
      shown[index] = shown[index] || kept;
      if (!kept) part.lines.erase(part.lines.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
  return parts;
}

class Printer {
 public:
  explicit Printer(bool colour) : colour_(colour) {}

  void operator()(const Heading& heading) {
    separate();
    for (const std::string& line : wrapped(printable(heading.words), terminal_columns)) {
      print(painted(line, "1"));
    }
    margin_ = indent;
  }

  void operator()(const Text& paragraph) {
    // The footer is faint, and belongs to no device.
    const bool footer = paragraph.tone == Tone::faint;
    if (after_table_ || (footer && margin_ != 0)) separate();
    if (footer) margin_ = 0;
    print_wrapped(paragraph, margin_);
  }

  void operator()(Table table) {
    for (std::size_t index = 0; index < table.columns.size(); ++index) pad_column(table, index);
    const std::vector<std::vector<std::size_t>> pages = paginate(table);
    const std::vector<Table> parts = split_into(table, pages);
    for (std::size_t index = 0; index < pages.size(); ++index) {
      std::size_t gap = wide_gap;
      while (gap > narrow_gap && width_of(table, pages[index], gap) > terminal_columns) --gap;
      print_table(parts[index], gap);
    }
  }

  void operator()(const Picture& /*picture*/) {}

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] std::string painted(const std::string& words, std::string_view code) const {
    if (!colour_ || code.empty() || trimmed(words).empty()) return words;
    return fmt::format("\033[{}m{}\033[0m", code, words);
  }

  [[nodiscard]] std::string painted(const std::string& words, Tone tone) const {
    constexpr std::array codes{"", "2", "32", "33", "1;31"};
    return painted(words, codes.at(std::to_underlying(tone)));
  }

  void print(std::string_view line) {
    text_.append(line.substr(0, line.find_last_not_of(' ') + 1)).push_back('\n');
  }

  void separate() {
    if (!text_.empty()) print("");
    after_table_ = false;
  }

  // Further lines hang, so that one paragraph can be told from the next.
  void print_wrapped(const Text& text, std::size_t margin) {
    std::size_t hang = 0;
    for (const std::string& line :
         wrapped(printable(text.words), terminal_columns - margin - indent)) {
      print(spaces(margin + hang) + painted(line, text.tone));
      hang = indent;
    }
  }

  void print_headings(const std::vector<Column>& columns, std::size_t gap) {
    std::string groups;
    std::string headings;
    for (auto column = columns.begin(); column != columns.end();) {
      const std::string& group = column->group;
      std::string span;
      for (; column != columns.end() && column->group == group; ++column) {
        span += column->heading + spaces(gap);
      }
      headings += span;
      const std::size_t width = length(span) - gap;
      groups += group.empty() ? spaces(width)
                              : fmt::format("{:-^{}}", " " + printable(group) + " ", width);
      groups += spaces(gap);
    }
    for (const std::string& line : {groups, headings}) {
      if (!trimmed(line).empty()) print(spaces(indent) + line);
    }
  }

  void print_table(const Table& table, std::size_t gap) {
    separate();
    print_headings(table.columns, gap);
    for (const Line& line : table.lines) {
      std::string text;
      for (const Text& cell : line.cells) {
        text += spaces(text.empty() ? indent : gap) + painted(cell.words, cell.tone);
      }
      print(text);
      for (const Text& remark : line.remarks) print_wrapped(remark, 3 * indent);
    }
    after_table_ = true;
  }

  bool colour_;
  bool after_table_ = false;
  std::size_t margin_ = 0;
  std::string text_;
};

}  // namespace

std::string to_terminal(const Document& document, bool colour) {
  Printer printer(colour);
  for (const auto& block : document.blocks) std::visit(printer, block);
  return printer.text();
}

}  // namespace peakbench::results
