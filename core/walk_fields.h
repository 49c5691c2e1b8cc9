// Visits every value of a struct that lists its keys in `fields`.
#pragma once

#include <string>
#include <type_traits>

#include "core/field_kinds.h"

namespace peakbench {

template <class Visit>
struct FieldWalk {
  Visit visit;

  template <class T>
  void operator()(T& value) {
    using Plain = std::remove_const_t<T>;
    if constexpr (is_optional<Plain>) {
      visit(value);
      if (value) (*this)(*value);
    } else if constexpr (is_vector<Plain>) {
      visit(value);
      for (auto& item : value) (*this)(item);
    } else if constexpr (std::is_class_v<Plain> && !std::is_same_v<Plain, std::string>) {
      Plain::fields(value, *this);
    } else {
      visit(value);
    }
  }

  void required(const char* /*key*/, auto& value) { (*this)(value); }
  void optional(const char* /*key*/, auto& value) { (*this)(value); }
};

// Calls `visit` on each plain value, and on each optional and list before what it holds.
template <class Visit>
void walk_fields(auto& record, Visit visit) {
  FieldWalk<Visit>{visit}(record);
}

}  // namespace peakbench
