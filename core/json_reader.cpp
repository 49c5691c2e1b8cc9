#include "core/json_reader.h"

#include <mutex>
#include <nlohmann/json.hpp>

#include "core/text.h"

namespace peakbench::json {
namespace {

// simdjson does not say where a fault is. This slower parser does, and keeps none of the values.
void throw_first_fault(std::string_view text) {
  using Event = nlohmann::json::parse_event_t;
  const auto discard = [](int depth, Event event, const nlohmann::json& /*value*/) {
    if (depth >= max_depth && (event == Event::array_start || event == Event::object_start)) {
      throw BadInput(fmt::format("it is nested more than {} levels deep", max_depth));
    }
    return false;
  };
  try {
    [[maybe_unused]] const auto nothing = nlohmann::json::parse(text, discard);
  } catch (const nlohmann::json::exception& error) {
    // Drop the library's "[json.exception.parse_error.101] " and its copy of the input.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(' ') + 1);
    throw BadInput(fmt::format("it is not valid JSON ({})",
                               shortened(cause.substr(0, cause.find("; last read")), 160)));
  }
}

}  // namespace

Document::Document(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);  // a byte-order mark
  // The library counts the document itself as a level.
  // Its own choice reads CPUID alone, and crashes where the system has turned AVX off.
  static std::once_flag chosen;
  std::call_once(
      chosen, [] { simdjson::get_active_implementation() = simdjson::builtin_implementation(); });
  simdjson::error_code error = parser_.allocate(text.size(), max_depth + 1);
  if (error == simdjson::SUCCESS) error = parser_.parse(text.data(), text.size()).error();
  if (error == simdjson::SUCCESS) return;
  throw_first_fault(text);
  throw BadInput(fmt::format("it cannot be read as JSON ({})", simdjson::error_message(error)));
}

KeyReader::KeyReader(Input object)
    : object_(value_of<simdjson::dom::object>(object, "an object")), next_(object_.begin()) {}

std::optional<Input> KeyReader::find(std::string_view key) {
  // A file that we wrote has its keys in the order in which they are asked for.
  auto entry = next_;
  if (entry == object_.end() || !entry.key_equals(key)) {
    for (entry = object_.begin(); entry != object_.end() && !entry.key_equals(key);) ++entry;
    if (entry == object_.end()) return std::nullopt;
  }
  const Input value = entry.value();
  next_ = ++entry;
  return value.is_null() ? std::nullopt : std::optional(value);
}

}  // namespace peakbench::json
