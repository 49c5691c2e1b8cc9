#include "results/pictures/html_blocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "results/pictures/svg.h"

namespace peakbench::results {
namespace {

const char* class_of(Tone tone) {
  constexpr std::array classes{"plain", "faint", "good", "caution", "bad"};
  return classes.at(std::to_underlying(tone));
}

const char* class_of(Align align) { return align == Align::left ? "words" : "figure"; }

std::string group_headings(const std::vector<Column>& columns) {
  const auto grouped = [](const Column& column) { return !column.group.empty(); };
  if (std::ranges::none_of(columns, grouped)) return "";
  std::string html = "<tr class=\"groups\">";
  for (auto start = columns.begin(); start != columns.end();) {
    const auto stop = std::find_if(start + 1, columns.end(), [&](const Column& column) {
      return !grouped(column) || column.group != start->group;
    });
    html += fmt::format(R"(<th colspan="{}"><span>{}</span></th>)", stop - start,
                        escaped(start->group));
    start = stop;
  }
  return html + "</tr>\n";
}

// A figure with no heading of its own is a share of the column before it.
std::string full_heading(const std::vector<Column>& columns, std::size_t index) {
  const Column& column = columns.at(index);
  if (column.heading.empty() && column.align == Align::figure && index > 0) {
    return "of " + columns[index - 1].heading;
  }
  return column.group.empty() ? column.heading : column.group + ", " + column.heading;
}

std::string line_html(const Line& line, const std::vector<Column>& columns) {
  std::string html = line.nested ? "<tr class=\"nested\">" : "<tr>";
  for (std::size_t index = 0; index < line.cells.size(); ++index) {
    const Text& cell = line.cells[index];
    const Column& column = columns.at(index);
    const std::string heading = full_heading(columns, index);
    html += fmt::format(
        R"(<{0} {1} class="{2} {3}">{4}</{0}>)", index == 0 ? "th" : "td",
        index == 0 ? R"(scope="row")" : fmt::format(R"(data-heading="{}")", escaped(heading)),
        class_of(column.align), class_of(cell.tone), escaped(cell.words));
  }
  html += "</tr>\n";
  for (const Text& remark : line.remarks) {
    html += fmt::format("<tr class=\"remark\"><td colspan=\"{}\">{}</td></tr>\n", columns.size(),
                        to_html(remark));
  }
  return html;
}

}  // namespace

std::string to_html(const Heading& heading) {
  return fmt::format("<h2>{}</h2>\n", escaped(heading.words));
}

std::string to_html(const Text& paragraph) {
  return fmt::format("<p class=\"{}\">{}</p>\n", class_of(paragraph.tone),
                     escaped(paragraph.words));
}

std::string to_html(const Table& table) {
  std::string headings;
  bool titled = false;
  for (const Column& column : table.columns) {
    titled |= !column.heading.empty();
    headings += fmt::format(R"(<th scope="col" class="{}">{}</th>)", class_of(column.align),
                            escaped(column.heading));
  }
  std::string html = "<div class=\"scroll\" tabindex=\"0\"><table>\n";
  if (titled) {
    html += fmt::format("<caption>{}</caption>\n", escaped(table.columns.front().heading));
    html += fmt::format("<thead>{}<tr>{}</tr></thead>\n", group_headings(table.columns), headings);
  }
  for (const Line& line : table.lines) html += line_html(line, table.columns);
  return html + "</table></div>\n";
}

}  // namespace peakbench::results
