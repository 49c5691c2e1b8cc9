#include "specs/blas_calls.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>

#include "core/errors.h"
#include "core/text.h"
#include "core/units.h"

namespace peakbench::specs {
namespace {

using Arguments = std::map<std::string, std::string>;

struct Precision {
  std::string_view letters;
  std::optional<Type> type;
  bool complex = false;
};

constexpr std::array<Precision, 7> precisions{{{"", std::nullopt},
                                               {"s", Type::fp32},
                                               {"d", Type::fp64},
                                               {"c", Type::fp32, true},
                                               {"z", Type::fp64, true},
                                               {"h", Type::fp16},
                                               {"sb", Type::bf16}}};

bool is_hermitian(Routine routine) { return name(routine).starts_with("he"); }

bool has_side(Routine routine) {
  return routine == Routine::symm || routine == Routine::hemm || routine == Routine::trmm ||
         routine == Routine::trsm;
}

std::vector<std::string> sizes_of(Routine routine) {
  if (routine == Routine::gemm) return {"m", "n", "k"};
  if (routine == Routine::getrs) return {"n", "nrhs"};
  if (name(routine).ends_with('k')) return {"n", "k"};
  if (routine == Routine::potrf || routine == Routine::getri || routine == Routine::hpl) {
    return {"n"};
  }
  return {"m", "n"};
}

auto& size_named(auto& call, const std::string& key) {
  return key == "m" ? call.m : key == "n" ? call.n : call.k;
}

// Spaces around an equals sign are allowed.
Arguments arguments_of(const std::vector<std::string>& words) {
  std::vector<std::string> pairs;
  for (const std::string& word : words) {
    const bool joins = pairs.size() > 1 && (word.starts_with('=') || pairs.back().ends_with('='));
    (joins ? pairs.back() : pairs.emplace_back()) += word;
  }
  Arguments arguments;
  for (auto pair = pairs.begin() + 1; pair != pairs.end(); ++pair) {
    const std::size_t equals = pair->find('=');
    const auto key = argument_named(pair->substr(0, equals));
    if (!key || equals == std::string::npos) {
      throw BadInput(fmt::format(
          "'{}' is no argument. Write KEY=VALUE with m, n, k, nrhs, side, trans, beta, type, form, "
          "batch or repeat.",
          shortened(*pair)));
    }
    if (!arguments.emplace(*key, lower_case(pair->substr(equals + 1))).second) {
      throw BadInput(fmt::format("{} is given twice. Give it once.", *key));
    }
  }
  return arguments;
}

void read_sizes(Call& call, Arguments arguments) {
  const std::vector<std::string> sizes = sizes_of(call.routine);
  const bool factors = call.routine == Routine::getrf || call.routine == Routine::geqrf;
  if (factors && arguments.contains("n")) arguments.emplace("m", arguments.at("n"));
  for (const std::string key : {"m", "n", "k", "nrhs"}) {
    const bool wanted = std::ranges::contains(sizes, key);
    if (wanted != arguments.contains(key)) {
      throw BadInput(fmt::format("{} takes {}: {} {}.", name(call.routine), listed(sizes),
                                 wanted ? "add the missing" : "leave out", key));
    }
    if (wanted) size_named(call, key) = parse_size(arguments.at(key), key);
  }
}

// The first letter of one of the choices, from that letter or the whole word.
char letter_of(const std::string& key, const std::string& value,
               const std::vector<std::string>& choices) {
  for (const std::string& choice : choices) {
    if (!value.empty() && choice.starts_with(value)) return choice.front();
  }
  throw BadInput(fmt::format("{} is {}, not '{}'.", key, listed(choices, "or"), shortened(value)));
}

template <Named Enum>
Enum word_of(const std::string& key, const std::string& value) {
  if (const auto found = from_name<Enum>(value)) return *found;
  throw BadInput(fmt::format("{} is one of {}, not '{}'.", key, fmt::join(names(Enum{}), ", "),
                             shortened(value)));
}

void read_type(Call& call, Type type) {
  const bool rounds_to_tf32 = call.type == Type::fp32 && type == Type::tf32;
  if (call.type && call.type != type && !rounds_to_tf32) {
    throw BadInput(fmt::format("the name says {} and type= says {}. Write the name as {}.",
                               name(*call.type), name(type), name(call.routine)));
  }
  call.type = type;
}

void read_option(Call& call, const std::string& key, const std::string& value) {
  if (key == "side") call.right = letter_of(key, value, {"left", "right"}) == 'r';
  if (key == "trans")
    call.transposed = letter_of(key, value, {"no", "transpose", "conjugate"}) != 'n';
  if (key == "form") call.form = word_of<LuForm>(key, value);
  if (key == "type") read_type(call, word_of<Type>(key, value));
  if (key == "beta") {
    const std::optional<double> beta = parse_number(value);
    if (!beta) throw BadInput(fmt::format("beta is a number, not '{}'.", shortened(value)));
    call.reads_result = *beta != 0;
  }
  if (key == "repeat" || key == "batch") {
    if (__builtin_mul_overflow(call.repeat, parse_size(value, key), &call.repeat)) {
      throw BadInput("batch times repeat overflows. Check both.");
    }
  }
}

}  // namespace

std::optional<Call> call_named(std::string_view word) {
  std::string rest = lower_case(word);
  std::erase(rest, '_');
  for (const std::string_view library : {"cblas", "cublas", "cusolverdn", "lapacke", "lapack",
                                         "magma", "hipblas", "rocblas", "rocsolver", "mkl"}) {
    if (rest.starts_with(library)) rest.erase(0, library.size());
  }
  for (const std::string_view ending : {"64", "v2", "ex", "batched", "batch", "strided", "gpu"}) {
    if (rest.ends_with(ending)) rest.resize(rest.size() - ending.size());
  }
  if (rest == "hpl") return Call{.routine = Routine::hpl, .type = Type::fp64};
  for (const auto& [letters, type, complex] : precisions) {
    if (!rest.starts_with(letters)) continue;
    const auto routine = from_name<Routine>(std::string_view(rest).substr(letters.size()));
    if (!routine || routine == Routine::hpl || (is_hermitian(*routine) && type && !complex))
      continue;
    return Call{.routine = *routine, .type = type, .complex = complex || is_hermitian(*routine)};
  }
  return std::nullopt;
}

std::optional<std::string> argument_named(std::string_view key) {
  std::string word = lower_case(key);
  std::erase_if(word, [](char letter) { return letter == '_' || letter == ' '; });
  const auto among = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
  };
  if (among({"repeats", "count", "calls", "times"})) return "repeat";
  if (among({"batchcount", "batchsize"})) return "batch";
  if (among({"dtype", "precision"})) return "type";
  if (word == "r") return "nrhs";
  // The second half leaves every count as it is.
  if (among({"m", "n", "k", "nrhs", "side", "trans", "beta", "type", "form", "batch", "repeat"}) ||
      among({"alpha", "uplo", "diag", "transa", "transb", "lda", "ldb", "ldc", "incx", "incy"})) {
    return word;
  }
  return std::nullopt;
}

std::int64_t parse_size(std::string_view text, std::string_view what) {
  std::string digits(trimmed(text));
  for (const std::string_view no_break_space : {"\u00A0", "\u202F"}) {
    for (std::size_t at = 0; (at = digits.find(no_break_space)) != std::string::npos;) {
      digits.replace(at, no_break_space.size(), " ");
    }
  }
  // 4.000 is four in one country and four thousand in the next.
  const bool ambiguous = digits.size() > 4 && digits[digits.size() - 4] == '.' &&
                         digits.find_first_of("eE") == std::string::npos;
  for (std::size_t end = digits.size();
       end > 4 && std::string_view(",_' ").contains(digits[end - 4]); end -= 4) {
    digits.erase(end - 4, 1);
  }
  const double value = parse_number(digits).value_or(0);
  if (ambiguous || value < 1 || value != std::floor(value)) {
    throw BadInput(fmt::format("{} must be a whole number of 1 or more, such as 4096, not '{}'.",
                               what, shortened(text)));
  }
  if (value > static_cast<double>(max_size)) {
    throw BadInput(fmt::format("{} is too large: {} is above 1e12, past which counts overflow.",
                               what, shortened(text)));
  }
  return static_cast<std::int64_t>(value);
}

Call parse_call(const std::vector<std::string>& words) {
  const std::string title = words.empty() ? "" : words.front();
  std::optional<Call> call = call_named(title);
  if (!call) {
    throw BadInput(fmt::format("unknown routine '{}'. Use one of {}, with s, d, c or z before it.",
                               shortened(title), fmt::join(names(Routine{}), ", ")));
  }
  const Arguments arguments = arguments_of(words);
  read_sizes(*call, arguments);
  for (const auto& [key, value] : arguments) read_option(*call, key, value);
  if (has_side(call->routine) && call->m != call->n && !arguments.contains("side")) {
    throw BadInput(fmt::format("{} needs side=L (its square matrix is m x m) or side=R (n x n).",
                               name(call->routine)));
  }
  return *call;
}

std::string size_words(const Call& call) {
  std::vector<std::string> words;
  for (const std::string& key : sizes_of(call.routine)) {
    words.push_back(fmt::format("{}={}", key, size_named(call, key)));
  }
  if (has_side(call.routine)) words.emplace_back(call.right ? "side=R" : "side=L");
  if (call.routine == Routine::gemv && call.transposed) words.emplace_back("trans=T");
  return fmt::format("{}", fmt::join(words, " "));
}

std::string call_words(const Call& call) {
  std::string plain = fmt::format("{} {}", name(call.routine), size_words(call));
  if (!call.type || call.routine == Routine::hpl) return plain;
  for (const auto& [letters, type, complex] : precisions) {
    if (type == call.type && complex == call.complex && bits(*type) >= 32) {
      return std::string(letters) + plain;
    }
  }
  const bool marked = call.complex && !is_hermitian(call.routine);
  return fmt::format("{}{} type={}", marked ? "c" : "", plain, name(*call.type));
}

}  // namespace peakbench::specs
