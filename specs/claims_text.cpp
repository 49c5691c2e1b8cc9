#include "specs/claims_text.h"

#include <algorithm>
#include <array>
#include <regex>
#include <utility>

#include "core/text.h"
#include "core/units.h"

namespace peakbench::specs {
namespace {

// What is not ASCII is a space, a trademark or a footnote mark, and none of them changes a figure.
std::string simplified(std::string_view text) {
  std::string plain = lower_case(text);
  std::ranges::replace_if(
      plain, [](unsigned char byte) { return byte > '~' || byte < ' ' || byte == '_'; }, ' ');
  return std::string(trimmed(plain));
}

bool has(const std::string& text, const std::regex& pattern) {
  return std::regex_search(text, pattern);
}

Sparsity sparsity_in(const std::string& text) {
  static const std::regex dense(R"(dense|(without|no|non|w/o)[ -]*spars)");
  static const std::regex sparse("spars|2:4");
  if (has(text, dense)) return Sparsity::dense;
  if (has(text, sparse)) return Sparsity::sparse;
  return text.contains('*') ? Sparsity::footnoted : Sparsity::unsaid;
}

std::vector<std::string> types_in(const std::string& text) {
  static const std::array<std::pair<const char*, std::regex>, 7> spellings{{
      {"fp64", std::regex(R"(\b((fp|f|float)[ -]?64|double(?![ -](slot|wid))|dp)\b)")},
      {"tf32", std::regex(R"(\b(tf|tensor ?float)[ -]?32\b)")},
      {"fp32", std::regex(R"(\b(fp[ -]?32|f32|float32|single(?![ -](slot|wid))|sp)\b)")},
      {"bf16", std::regex(R"(\b(bf|bfloat)[ -]?16\b)")},
      {"fp16", std::regex(R"(\b((fp|f|float)[ -]?16|half(?![ -](height|length|wid)))\b)")},
      {"fp8", std::regex(R"(\b(fp|float)[ -]?8\b)")},
      {"fp4", std::regex(R"(\b(nv|mx)?fp[ -]?4\b)")},
  }};
  std::vector<std::string> types;
  for (const auto& [type, pattern] : spellings) {
    if (has(text, pattern)) types.emplace_back(type);
  }
  static const std::regex other(R"(\b(int|fp)[ -]?([0-9]+)\b)");
  for (std::sregex_iterator match(text.begin(), text.end(), other), end; match != end; ++match) {
    const std::string type = match->str(1) + match->str(2);
    constexpr std::array known{"int32", "int8", "int4", "fp6"};
    if (std::ranges::count(known, type) > std::ranges::count(types, type)) types.push_back(type);
  }
  return types;
}

bool names_device_memory(const std::string& text) {
  static const std::regex memory(R"(\b(mem|memory|dram|vram|hbm\w*)\b)");
  static const std::regex other_memory(R"(\b(shared|caches?|host|l[123]|smem|sram|registers?)\b)");
  static const std::regex link(
      R"(link|pci|connect|network|ethernet|infiniband|fabric|switch|bisection|directional|)"
      R"(\b(c2c|p2p|peer|to|upi|cxl|nic|i/?o|storage|disk|nvme)\b)");
  if (has(text, other_memory)) return false;
  return has(text, memory) || (text.contains("bandwidth") && !has(text, link));
}

std::optional<TypedFigure> read_figure(const std::string& text) {
  static const std::regex figure(
      R"((?:up to|about|approx\.?|[~>=+ '])*)"
      R"(((?:[0-9]{1,3}(?:[ ']+[0-9]{3})+(?![0-9])|[0-9]|\.[0-9])[0-9.,]*(?:e[+-]?[0-9]+)?))"
      R"([ *]*(.*))");
  static const std::regex prefix(R"((k|m|g|t|p|giga|tera|peta)[ *]*)");
  std::smatch match;
  if (!std::regex_match(text, match, figure)) return std::nullopt;
  TypedFigure typed{.digits = match[1], .rest = match[2], .sparsity = sparsity_in(text)};
  std::erase_if(typed.digits, [](char letter) { return letter == ' ' || letter == '\''; });
  typed.prefix_only = std::regex_match(typed.rest, prefix);
  // A unit further on belongs to other words, as in "2 x 34 TFLOPS".
  const std::string next_words = typed.rest.substr(0, typed.rest.find_first_of("0123456789"));
  typed.unit =
      typed.prefix_only ? RateUnit{*prefix_factor(typed.rest.front())} : find_rate_unit(next_words);
  return typed;
}

}  // namespace

std::optional<Subject> read_label(std::string_view label) {
  static const std::regex accumulation(R"((?:fp|int) ?(16|32|64)[ -]*(?:acc[a-z]*|sum)\b)");
  static const std::regex vector(R"(non[ -]?tensor|vector|cuda[ -]core|shader|\bfma\b|\bdot\b)");
  static const std::regex matrix(R"(tensor(?! ?float)|matrix|\b(mma|amx|tc)\b)");
  std::string text = simplified(label);
  Subject subject{.sparsity = sparsity_in(text)};
  if (std::smatch match; std::regex_search(text, match, accumulation)) {
    if (match[1] == "16") subject.accumulator = "fp16";
    text = match.prefix().str() + match.suffix().str();
  }
  subject.types = types_in(text);
  if (subject.types.empty()) {
    if (!names_device_memory(text)) return std::nullopt;
    subject.units = Units::memory;
  } else if (has(text, vector)) {
    subject.units = Units::vector;
  } else if (has(text, matrix)) {
    subject.units = Units::matrix;
  }
  return subject;
}

bool resembles_type(std::string_view label) {
  static const std::regex type(R"(\b(fp|bf|tf|int|b?float)[ -]?[0-9]+\b)");
  return has(simplified(label), type);
}

bool is_bare_label(std::string_view text) {
  static const std::regex known(
      "(fp|bf|tf|int|b?float)?[0-9]{0,2}|double|single|half|precision|peak|non|tensor|core|matrix|"
      "vector|fma|dense|sparse|with|sparsity|gpu|memory|bandwidth|[a-z]*ops");
  return std::ranges::all_of(split(simplified(text), " ()*/-:="),
                             [](const std::string& word) { return std::regex_match(word, known); });
}

bool counts_bits(const std::string& text) {
  // Only its case tells Gb/s from GB/s, and text that is all in one case tells nothing.
  static const std::regex small_b("[MGT]b(ps|/s)");
  static const std::regex spelled("bits?(/| per )s|(speed|clock|rate).*bps");
  return has(text, small_b) || has(simplified(text), spelled);
}

std::optional<RateUnit> find_rate_unit(std::string_view text) {
  static const std::regex unit(
      R"(\b(k|m|g|t|p|e|kilo|mega|giga|tera|peta|exa)?[ -]?)"
      R"((?:(?:flops?|ops|op/s)|(b|bytes?)(?: ?/ ?|p| per )s(?:ec|econd)?)(?![a-z]))");
  const std::string plain = simplified(text);
  std::smatch match;
  if (!std::regex_search(plain, match, unit)) return std::nullopt;
  return RateUnit{.factor = match[1].matched ? *prefix_factor(match.str(1).front()) : 1,
                  .bytes = match[2].matched};
}

std::vector<TypedFigure> read_figures(std::string_view cell) {
  // A bar, a slash or a bracket before a number starts the next figure.
  static const std::regex next(R"([|/(] *(?=[0-9]))");
  const std::string text = simplified(cell);
  std::vector<TypedFigure> figures;
  for (std::sregex_token_iterator piece(text.begin(), text.end(), next, -1), end; piece != end;
       ++piece) {
    const std::optional<TypedFigure> figure = read_figure(std::string(trimmed(piece->str())));
    if (!figure) break;
    figures.push_back(*figure);
  }
  if (figures.size() > 1 && figures.front().rest.empty()) figures.front().unit = figures[1].unit;
  return figures;
}

std::optional<double> read_number(const std::string& digits, char decimal_mark) {
  static const std::regex english(R"(([0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]*)?(e.*)?)");
  std::string text = digits;
  for (char& letter : text) {
    if (decimal_mark == ',' && (letter == ',' || letter == '.')) letter = letter == ',' ? '.' : ',';
  }
  if (!std::regex_match(text, english)) return std::nullopt;
  std::erase(text, ',');
  return parse_number(text);
}

}  // namespace peakbench::specs
