// Reads and writes as JSON any struct that lists its keys in `fields`. Include it sparingly: it is
// slow to compile.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <climits>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/errors.h"
#include "core/names.h"

namespace peakbench::json {

// Keys are written in the order that `fields` gives, and looked up in a tree.
using Output = nlohmann::ordered_json;
using Input = nlohmann::json;

// Throws BadInput for text that is not JSON or is nested too deeply.
Input parse(std::string_view text);

// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Output& value);

// A value that does not fit its field. Each level that it passes through adds itself to the path.
struct Mismatch : BadInput {
  Mismatch(const std::string& where, const std::string& complaint)
      : BadInput(fmt::format("{} {}", where.substr(where.starts_with('.') ? 1 : 0), complaint)),
        path(where),
        problem(complaint) {}

  std::string path;
  std::string problem;
};

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;
template <class T>
inline constexpr bool is_vector = false;
template <class T>
inline constexpr bool is_vector<std::vector<T>> = true;

template <class T>
Output write(const T& value);

// Throws Mismatch. Keys that no field names are ignored, so that later releases can add some.
template <class T>
void read(const Input& input, T& value);

struct KeyWriter {
  Output object = Output::object();

  void required(const char* key, const auto& value) { object[key] = write(value); }
  void optional(const char* key, const auto& value) { required(key, value); }
};

class KeyReader {
 public:
  explicit KeyReader(const Input& object) : object_(&object) {}

  void required(const char* key, auto& value) {
    if (!take(key, value)) throw Mismatch(fmt::format(".{}", key), "is missing");
  }
  void optional(const char* key, auto& value) { take(key, value); }

 private:
  bool take(const char* key, auto& value) {
    const auto found = object_->find(std::string_view(key));
    if (found == object_->end() || found->is_null()) return false;
    try {
      read(*found, value);
    } catch (const Mismatch& error) {
      throw Mismatch(fmt::format(".{}{}", key, error.path), error.problem);
    }
    return true;
  }

  const Input* object_;
};

template <class T>
Output write(const T& value) {
  if constexpr (is_optional<T>) {
    return value ? write(*value) : Output();
  } else if constexpr (is_vector<T>) {
    Output list = Output::array();
    for (const auto& item : value) list.push_back(write(item));
    return list;
  } else if constexpr (Named<T>) {
    return std::string(name(value));
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else {
    KeyWriter keys;
    T::fields(value, keys);
    return std::move(keys.object);
  }
}

inline void expect(bool fits, std::string_view kind) {
  if (!fits) throw Mismatch("", fmt::format("must be {}", kind));
}

template <class T>
void read_list(const Input& input, std::vector<T>& list) {
  expect(input.is_array(), "a list");
  list.clear();
  for (const Input& item : input) {
    try {
      read(item, list.emplace_back());
    } catch (const Mismatch& error) {
      throw Mismatch(fmt::format("[{}]{}", list.size() - 1, error.path), error.problem);
    }
  }
}

template <class T>
void read(const Input& input, T& value) {
  if constexpr (is_optional<T>) {
    read(input, value.emplace());
  } else if constexpr (is_vector<T>) {
    read_list(input, value);
  } else if constexpr (Named<T>) {
    const auto word =
        input.is_string() ? from_name<T>(input.get_ref<const std::string&>()) : std::nullopt;
    if (!word) throw Mismatch("", fmt::format("must be one of {}", fmt::join(names(T{}), ", ")));
    value = *word;
  } else if constexpr (std::is_same_v<T, bool>) {
    expect(input.is_boolean(), "true or false");
    input.get_to(value);
  } else if constexpr (std::is_same_v<T, int>) {
    const double number = input.is_number() ? input.get<double>() : -1;
    expect(number >= 0 && number <= INT_MAX && number == static_cast<int>(number),
           "a whole number, 0 or more");
    value = static_cast<int>(number);
  } else if constexpr (std::is_arithmetic_v<T>) {
    expect(input.is_number(), "a number");
    input.get_to(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    expect(input.is_string(), "text");
    input.get_to(value);
  } else {
    expect(input.is_object(), "an object");
    KeyReader keys(input);
    T::fields(value, keys);
  }
}

}  // namespace peakbench::json
