#include "results/program/words.h"

#include <fmt/format.h>

#include <cctype>

#include "core/text.h"
#include "core/units.h"

namespace peakbench::results {
namespace {

std::string without_signature(std::string name) {
  if (name.starts_with("void ")) name.erase(0, 5);
  // A name such as f(int)::helper does not end in parameters.
  const std::size_t close = name.rfind(')');
  if (close == std::string::npos || name.find_first_of(":>", close) != std::string::npos) {
    return name;
  }
  int depth = 0;
  for (std::size_t at = close; at > 0; --at) {
    if (name[at] == ')') ++depth;
    if (name[at] == '(' && --depth == 0) return name.erase(at, close + 1 - at);
  }
  return name;
}

std::string without_namespaces(std::string_view name) {
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  const auto in_word = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
  };
  std::string rest;
  while (!name.empty()) {
    if (name.starts_with(anonymous)) {
      name.remove_prefix(anonymous.size());
    } else if (name.starts_with("::") && !rest.empty() && in_word(rest.back())) {
      while (!rest.empty() && in_word(rest.back())) rest.pop_back();
      name.remove_prefix(2);
    } else {
      rest += name.front();
      name.remove_prefix(1);
    }
  }
  return rest;
}

}  // namespace

std::string amount_words(double operations, std::string_view unit) {
  if (operations < 1000) return fmt::format("{} {}", format_exact(operations, 3), unit);
  return format_rate(operations, unit, 4);
}

std::string time_words(double seconds) {
  if (seconds < 1e-4) return format_number(seconds * 1e6) + " us";
  return seconds < 0.1 ? format_number(seconds * 1e3) + " ms" : format_number(seconds) + " s";
}

std::string share_words(double share) {
  if (share == 0 || share >= 0.0995) return format_share(share);
  return share < 1e-4 ? "<0.01%" : format_number(share * 100, 2) + "%";
}

std::string type_words(const Tally& tally) {
  const std::string own = upper_case(name(tally.type));
  return tally.or_type ? fmt::format("{} or {}", own, upper_case(name(*tally.or_type))) : own;
}

std::string path_words(const std::string& path) {
  if (path == "sse") return "sse, 128-bit";
  if (path == "avx") return "avx, 256-bit";
  if (path == "avx512") return "avx512, 512-bit";
  if (path == "cuda") return "CUDA cores";
  return path == "tensor" ? "tensor cores" : shortened(path, 20);
}

std::string brief_name(std::string_view name, std::size_t width) {
  std::string brief = printable(name);
  if (length(brief) > width) brief = without_signature(brief);
  if (length(brief) > width) brief = without_namespaces(brief);
  return length(brief) > width ? shortened(brief, width - 3) : brief;
}

}  // namespace peakbench::results
