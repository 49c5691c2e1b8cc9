// A document as GitHub-flavoured Markdown.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.h"
#include "results/document.h"

namespace peakbench::results {
namespace {

std::string escaped(std::string_view words) {
  constexpr std::string_view markup = "\\`*_[]|~$#";
  std::string text;
  for (const char letter : printable(words)) {
    if (letter == '<') {
      text += "&lt;";
    } else if (letter == '>') {
      text += "&gt;";
    } else if (letter == '&') {
      text += "&amp;";
    } else {
      if (markup.contains(letter)) text += '\\';
      text += letter;
    }
  }
  return std::string(trimmed(text));
}

std::string styled(const Text& text) {
  const std::string words = escaped(text.words);
  return text.tone == Tone::bad && !words.empty() ? "**" + words + "**" : words;
}

std::string table_line(const std::vector<std::string>& cells) {
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}

std::string block_text(const Picture& /*picture*/) { return ""; }

std::string block_text(const Heading& heading) { return "## " + escaped(heading.words) + '\n'; }

std::string block_text(const Text& paragraph) {
  std::string text = styled(paragraph);
  // At the start of a line these would begin a list or a rule.
  const std::size_t first = text.find_first_not_of("0123456789");
  const std::string_view marks = first == 0 ? "-+" : ".)";
  if (first != std::string::npos && marks.contains(text[first])) {
    text.insert(first, "\\");
  }
  return text + '\n';
}

std::string block_text(const Table& table) {
  const bool remarks =
      std::ranges::any_of(table.lines, [](const Line& line) { return !line.remarks.empty(); });
  std::vector<std::string> headings;
  std::vector<std::string> rules;
  for (const Column& column : table.columns) {
    const std::string_view joint = column.group.empty() || column.heading.empty() ? "" : ": ";
    headings.push_back(escaped(fmt::format("{}{}{}", column.group, joint, column.heading)));
    rules.emplace_back(column.align == Align::figure ? "--:" : "---");
  }
  if (remarks) {
    headings.emplace_back("remarks");
    rules.emplace_back("---");
  }
  std::string text = table_line(headings) + table_line(rules);
  for (const Line& line : table.lines) {
    std::vector<std::string> cells(line.cells.size());
    std::ranges::transform(line.cells, cells.begin(), styled);
    if (line.nested) cells.front().insert(0, "&emsp;");
    std::vector<std::string> sentences(line.remarks.size());
    std::ranges::transform(line.remarks, sentences.begin(), styled);
    if (remarks) cells.push_back(fmt::format("{}", fmt::join(sentences, " ")));
    text += table_line(cells);
  }
  return text;
}

}  // namespace

std::string to_markdown(const Document& document) {
  std::string text;
  for (const auto& block : document.blocks) {
    if (!text.empty() && !std::holds_alternative<Picture>(block)) text += '\n';
    text += std::visit([](const auto& content) { return block_text(content); }, block);
  }
  return text;
}

}  // namespace peakbench::results
