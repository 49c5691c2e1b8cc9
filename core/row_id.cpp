#include "core/row_id.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"

namespace peakbench {
namespace {

struct Pattern {
  std::string_view name;
  Role role;
  std::string_view words;
};

constexpr std::array<Pattern, 41> patterns{{
    {"fma", Role::vector, "FMA"},
    {"dot", Role::vector, "dot product"},
    {"mma", Role::matrix, "tensor"},
    {"mma-sparse", Role::sparse, "tensor, sparse"},
    {"mul", Role::no_fma, "MUL only"},
    {"add", Role::no_fma, "ADD only"},
    {"mul+add", Role::dual_issue, "MUL+ADD"},
    {"fma+add", Role::dual_issue, "FMA+ADD"},
    {"fma+mul", Role::dual_issue, "FMA+MUL"},
    {"fma+fma", Role::dual_issue, "FMA"},
    {"fma+rsqrt", Role::dual_issue, "FMA+rsqrt"},
    {"tex", Role::texture, "texture, bilinear"},
    {"tex+fma", Role::texture, "texture beside FMA"},
    {"fma-abs-neg", Role::other, "FMA with abs, neg"},
    {"div", Role::other, "divide"},
    {"sqrt", Role::other, "square root"},
    {"rcp", Role::other, "fast reciprocal"},
    {"rsqrt", Role::other, "fast rsqrt"},
    {"exp2", Role::other, "fast exp2"},
    {"sin", Role::other, "fast sine"},
    {"to-fp32", Role::other, "to FP32"},
    {"to-fp16", Role::other, "to FP16"},
    {"sweep", Role::sweep, "sweep"},
    {"read", Role::memory, "read"},
    {"write", Role::memory, "write"},
    {"copy", Role::memory, "copy"},
    {"triad", Role::memory, "triad"},
    {"write-nt", Role::memory, "write, non-temporal"},
    {"copy-nt", Role::memory, "copy, non-temporal"},
    {"triad-nt", Role::memory, "triad, non-temporal"},
    {"upload", Role::memory, "to device"},
    {"download", Role::memory, "to host"},
    {"gemm", Role::library, "gemm"},
    {"symm", Role::library, "symm"},
    {"syrk", Role::library, "syrk"},
    {"syr2k", Role::library, "syr2k"},
    {"trmm", Role::library, "trmm"},
    {"trsm", Role::library, "trsm"},
    {"getrf", Role::library, "getrf"},
    {"linpack", Role::library, "LINPACK"},
    {"", Role::other, ""},
}};

// The last entry stands for a pattern that this release does not know.
const Pattern& find_pattern(std::string_view name) {
  return *std::find_if(patterns.begin(), patterns.end() - 1,
                       [name](const Pattern& pattern) { return pattern.name == name; });
}

std::string level_words(const std::string& level) {
  if (level == "dram") return "Memory";
  if (level == "shared") return "Shared memory";
  if (level == "link") return "Host link";
  return upper_case(level);
}

std::string take_part(std::string_view& id) {
  const std::string_view part = id.substr(0, id.find('.'));
  id.remove_prefix(std::min(id.size(), part.size() + 1));
  return std::string(part);
}

}  // namespace

RowId::RowId(std::string_view id) : pattern(take_part(id)) {
  if (role() != Role::memory) type_name = take_part(id);
  path = take_part(id);
  variant = id;
}

std::optional<Type> RowId::type() const {
  return from_name<Type>(std::string_view(type_name).substr(0, type_name.find('+')));
}

Role RowId::role() const { return find_pattern(pattern).role; }

std::string RowId::label() const {
  const Pattern& known = find_pattern(pattern);
  std::string_view words = known.words.empty() ? pattern : known.words;
  if (known.role == Role::memory) return fmt::format("{} {}", level_words(path), words);
  if (path == "amx") words = "matrix (AMX)";
  if (path == "neon" && known.role == Role::matrix) words = "matrix (NEON)";
  if (pattern == "fma" && type() == Type::int32) words = "multiply-add";
  std::string text = fmt::format("{} {}", upper_case(type_name), words);
  if (variant.empty()) return text;
  if (known.role == Role::library) return fmt::format("{}, {}", text, variant);
  if (known.role == Role::matrix || known.role == Role::sparse) {
    return fmt::format("{}, {} sum", text, upper_case(variant));
  }
  if (known.role == Role::texture || known.role == Role::sweep) {
    return fmt::format("{}, {}", text, upper_case(variant));
  }
  return text;
}

}  // namespace peakbench
