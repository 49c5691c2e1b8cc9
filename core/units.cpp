#include "core/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <utility>

#include "core/errors.h"
#include "core/text.h"

namespace peakbench {
namespace {

// "2.5 ms" as its number and "ms".
std::pair<std::optional<double>, std::string> number_and_suffix(std::string_view text) {
  const std::size_t end = text.find_last_of("0123456789.") + 1;
  return {parse_number(text.substr(0, end)), lower_case(trimmed(text.substr(end)))};
}

}  // namespace

Prefix prefix_for(double value) {
  constexpr std::array<Prefix, 4> prefixes{{{"T", 1e12}, {"G", 1e9}, {"M", 1e6}, {"k", 1e3}}};
  for (const Prefix& prefix : prefixes) {
    // 999.6 rounds to 1000, which reads better under the next prefix.
    if (std::abs(value) >= prefix.factor * 0.9995) return prefix;
  }
  return {};
}

std::string format_number(double value, int digits) {
  // Round first: 9.996 has its leading digit one place further left than it seems.
  const double rounded = parse_number(fmt::format("{:.{}e}", value, digits - 1)).value_or(0);
  const int exponent =
      rounded == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(rounded))));
  if (std::abs(exponent) > 15) return fmt::format("{:.{}e}", value, digits - 1);
  return fmt::format("{:.{}f}", value, std::max(0, digits - 1 - exponent));
}

std::string format_exact(double value, int digits) {
  std::string text = format_number(value, digits);
  if (!text.contains('.') || text.contains('e')) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string format_rate(double value, std::string_view unit, int digits) {
  const Prefix prefix = prefix_for(value);
  return fmt::format("{} {}{}", format_number(value / prefix.factor, digits), prefix.symbol, unit);
}

std::string format_bytes(double bytes) {
  for (const char* unit : {"B", "KiB", "MiB", "GiB"}) {
    if (bytes < 1024) return fmt::format("{} {}", format_exact(bytes, 3), unit);
    bytes /= 1024;
  }
  return format_exact(bytes, 3) + " TiB";
}

std::string format_seconds(double seconds) {
  if (seconds < 0.1) return format_exact(seconds * 1000, 2) + " ms";
  if (seconds < 180) return format_exact(seconds, 2) + " s";
  return format_exact(seconds / 60, 3) + " min";
}

std::string format_share(double share) {
  if (share >= 0.995 && share < 1) return fmt::format("{:.1f}%", std::floor(share * 1000) / 10);
  return format_number(std::round(share * 100), 1) + "%";
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  double value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

double parse_duration(std::string_view text) {
  constexpr std::array<Prefix, 10> units{{{"", 1},
                                          {"s", 1},
                                          {"sec", 1},
                                          {"ms", 1e-3},
                                          {"us", 1e-6},
                                          {"\u00b5s", 1e-6},
                                          {"ns", 1e-9},
                                          {"m", 60},
                                          {"min", 60},
                                          {"h", 3600}}};
  const auto [number, suffix] = number_and_suffix(text);
  for (const Prefix& unit : units) {
    const double seconds = number.value_or(0) * unit.factor;
    if (unit.symbol == suffix && seconds > 0 && std::isfinite(seconds)) return seconds;
  }
  throw BadInput(fmt::format("'{}' is not a duration above zero. Write it like 60s, 0.25s or 2m.",
                             shortened(text)));
}

double parse_tolerance(std::string_view text) {
  const auto [number, suffix] = number_and_suffix(text);
  // A bare 0.05 could be a share or a percentage.
  const bool clear = suffix == "%" ? number > 0 : suffix.empty() && number >= 1;
  if (clear && *number < 100) return *number / 100;
  throw BadInput(fmt::format(
      "--tolerance '{}' is not a percentage between 0 and 100. Write it like 5% or 0.5%.",
      shortened(text)));
}

std::optional<double> prefix_factor(char symbol) {
  const std::size_t step = std::string_view("kKmMgGtTpPeE").find(symbol);
  if (step == std::string_view::npos) return std::nullopt;
  const std::size_t thousands = (step / 2) + 1;
  return std::pow(1000.0, static_cast<double>(thousands));
}

double parse_quantity(std::string_view text) {
  const auto [number, suffix] = number_and_suffix(text);
  const std::optional<double> factor = suffix.empty() ? 1 : prefix_factor(suffix.front());
  if (number && *number > 0 && factor && suffix.size() <= 1 && std::isfinite(*number * *factor)) {
    return *number * *factor;
  }
  throw BadInput(fmt::format("'{}' is not a number above zero. Write it like 2.3T, 850G or 8e9.",
                             shortened(text)));
}

}  // namespace peakbench
