#include "core/json_fields.h"

#include "core/record_json.h"
#include "core/text.h"

namespace peakbench {
namespace {

// The parser has no limit of its own, and each open bracket costs it some 50 bytes.
void refuse_deep_nesting(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  bool escaped = false;
  for (const char letter : text) {
    if (quoted) {
      quoted = escaped || letter != '"';
      escaped = !escaped && letter == '\\';
    } else if (letter == '"') {
      quoted = true;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if ((letter == '[' || letter == '{') && ++depth > max_json_depth) {
      throw BadInput(fmt::format("it is nested more than {} levels deep", max_json_depth));
    }
  }
}

}  // namespace

json::Input json::parse(std::string_view text) {
  refuse_deep_nesting(text);
  try {
    return Input::parse(text);
  } catch (const Input::exception& error) {
    // Drop the library's "[json.exception.parse_error.101] " and its copy of the input.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(' ') + 1);
    throw BadInput(fmt::format("it is not valid JSON ({})",
                               shortened(cause.substr(0, cause.find("; last read")), 160)));
  }
}

std::string json::dump(const Output& value) {
  return value.dump(2, ' ', false, Output::error_handler_t::replace) + '\n';
}

std::string valid_utf8(std::string_view bytes) {
  return json::Input::parse(json::dump(std::string(bytes))).get<std::string>();
}

}  // namespace peakbench
