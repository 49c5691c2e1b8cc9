// Reads from JSON any struct that lists its keys in `fields`. It uses simdjson, because a fleet's
// runs come to gigabytes. Include it sparingly: it is slow to compile.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <simdjson.h>

#include <climits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/errors.h"
#include "core/field_kinds.h"
#include "core/names.h"

namespace peakbench::json {

inline constexpr int max_depth = 32;

// A value within a Document, which must outlive it.
using Input = simdjson::dom::element;

class Document {
 public:
  // Throws BadInput for text that is not JSON or is nested too deeply.
  explicit Document(std::string_view text);

  [[nodiscard]] Input root() const { return parser_.doc.root(); }

 private:
  simdjson::dom::parser parser_;
};

// A value that does not fit its field. Each level that it passes through adds itself to the path.
struct Mismatch : BadInput {
  Mismatch(const std::string& where, const std::string& complaint)
      : BadInput(fmt::format("{} {}", where.substr(where.starts_with('.') ? 1 : 0), complaint)),
        path(where),
        problem(complaint) {}

  std::string path;
  std::string problem;
};

inline void expect(bool fits, std::string_view kind) {
  if (!fits) throw Mismatch("", fmt::format("must be {}", kind));
}

// Throws Mismatch. Keys that no field names are ignored, so that later releases can add some.
template <class T>
void read(Input input, T& value);

class KeyReader {
 public:
  explicit KeyReader(Input object);

  void required(std::string_view key, auto& value) {
    if (!take(key, value)) throw Mismatch(fmt::format(".{}", key), "is missing");
  }
  void optional(std::string_view key, auto& value) { take(key, value); }

 private:
  // Nothing if the key is absent or null.
  std::optional<Input> find(std::string_view key);

  bool take(std::string_view key, auto& value) {
    const std::optional<Input> found = find(key);
    try {
      if (found) read(*found, value);
    } catch (const Mismatch& error) {
      throw Mismatch(fmt::format(".{}{}", key, error.path), error.problem);
    }
    return found.has_value();
  }

  simdjson::dom::object object_;
  simdjson::dom::object::iterator next_;
};

template <class T>
T value_of(Input input, std::string_view kind) {
  T value{};
  expect(input.get(value) == simdjson::SUCCESS, kind);
  return value;
}

template <class T>
void read_list(Input input, std::vector<T>& list) {
  list.clear();
  for (const Input item : value_of<simdjson::dom::array>(input, "a list")) {
    try {
      read(item, list.emplace_back());
    } catch (const Mismatch& error) {
      throw Mismatch(fmt::format("[{}]{}", list.size() - 1, error.path), error.problem);
    }
  }
}

template <class T>
void read(Input input, T& value) {
  if constexpr (is_optional<T>) {
    read(input, value.emplace());
  } else if constexpr (is_vector<T>) {
    read_list(input, value);
  } else if constexpr (Named<T>) {
    const auto word =
        input.is_string() ? from_name<T>(value_of<std::string_view>(input, "text")) : std::nullopt;
    if (!word) throw Mismatch("", fmt::format("must be one of {}", fmt::join(names(T{}), ", ")));
    value = *word;
  } else if constexpr (std::is_same_v<T, bool>) {
    value = value_of<bool>(input, "true or false");
  } else if constexpr (std::is_same_v<T, int>) {
    constexpr std::string_view whole = "a whole number, 0 or more";
    const auto number = value_of<double>(input, whole);
    expect(number >= 0 && number <= INT_MAX && number == static_cast<int>(number), whole);
    value = static_cast<int>(number);
  } else if constexpr (std::is_arithmetic_v<T>) {
    value = value_of<T>(input, "a number");
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = value_of<std::string_view>(input, "text");
  } else {
    KeyReader keys(input);
    T::fields(value, keys);
  }
}

}  // namespace peakbench::json
