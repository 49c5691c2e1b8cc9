// Small operations on text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace peakbench {

// Bytes that are not UTF-8 become U+FFFD, exactly as in a saved run.
std::string valid_utf8(std::string_view bytes);

// One line that cannot steer a terminal: valid UTF-8, with control characters as spaces.
std::string printable(std::string_view text);

// At most `max_bytes` and an ellipsis, for quoting input of any length in a message.
std::string shortened(std::string_view text, std::size_t max_bytes = 60);

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

// The pieces between any of `separators`, without the empty ones.
std::vector<std::string> split(std::string_view text, std::string_view separators);

// The characters of UTF-8 text.
std::size_t length(std::string_view text);

// Lines of at most `width` characters, broken at spaces. A longer word stays whole.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

// With a capital letter and a full stop.
std::string sentence(std::string text);

// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view noun);

// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view last = "and");

}  // namespace peakbench
