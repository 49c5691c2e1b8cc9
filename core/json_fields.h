// Writes as JSON any struct that lists its keys in `fields`; core/json_reader.h reads it back.
// Include it sparingly: it is slow to compile.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <type_traits>
#include <utility>

#include "core/field_kinds.h"
#include "core/names.h"

namespace peakbench::json {

// Keys are written in the order that `fields` gives.
using Output = nlohmann::ordered_json;

// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Output& value);

template <class T>
Output write(const T& value);

struct KeyWriter {
  Output object = Output::object();

  void required(const char* key, const auto& value) { object[key] = write(value); }
  void optional(const char* key, const auto& value) { required(key, value); }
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

}  // namespace peakbench::json
