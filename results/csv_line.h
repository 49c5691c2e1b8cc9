// One line of a CSV file, with its columns' headings.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/names.h"

namespace peakbench::results {

// A missing value is an empty cell. Text that a spreadsheet would run as a formula gets a leading
// apostrophe.
class CsvLine {
 public:
  void add(std::string_view heading, const auto& value) {
    headings_.push_back(heading);
    cells_.push_back(cell(value));
  }

  // Each ends in a newline.
  [[nodiscard]] std::string heading_text() const;
  [[nodiscard]] std::string cell_text() const;

 private:
  static std::string cell(const std::string& words);
  static std::string cell(Named auto value) { return std::string(name(value)); }

  template <class Number>
    requires std::is_arithmetic_v<Number>
  static std::string cell(Number value) {
    return fmt::format("{}", value);
  }

  template <class Value>
  static std::string cell(const std::optional<Value>& value) {
    return value ? cell(*value) : "";
  }

  std::vector<std::string_view> headings_;
  std::vector<std::string> cells_;
};

}  // namespace peakbench::results
