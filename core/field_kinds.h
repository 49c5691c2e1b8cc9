// The kinds of value that a struct's `fields` may list, for code that visits them.
#pragma once

#include <optional>
#include <vector>

namespace peakbench {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_vector = false;
template <class T>
inline constexpr bool is_vector<std::vector<T>> = true;

}  // namespace peakbench
