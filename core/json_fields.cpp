#include "core/json_fields.h"

#include <algorithm>

#include "core/text.h"

namespace peakbench {

std::string json::dump(const Output& value) {
  return value.dump(2, ' ', false, Output::error_handler_t::replace) + '\n';
}

std::string valid_utf8(std::string_view bytes) {
  const bool ascii = std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
  if (ascii) return std::string(bytes);
  return json::Output::parse(json::dump(std::string(bytes))).get<std::string>();
}

}  // namespace peakbench
