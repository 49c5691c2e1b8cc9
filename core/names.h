// Enumerations as the words that users and saved runs spell them with.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace peakbench {

// An enumeration takes part by declaring `constexpr auto names(Enum)` beside itself: an array of
// its words, in order.
template <class Enum>
concept Named = requires(Enum value) { names(value); };

template <Named Enum>
constexpr std::string_view name(Enum value) {
  return names(value).at(static_cast<std::size_t>(value));
}

template <Named Enum>
constexpr std::optional<Enum> from_name(std::string_view word) {
  constexpr auto words = names(Enum{});
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) return std::nullopt;
  return static_cast<Enum>(found - words.begin());
}

}  // namespace peakbench
