#include "tests/stress/damage.h"

#include <array>
#include <climits>
#include <type_traits>

#include "core/walk_fields.h"

namespace peakbench::stress {
namespace {

constexpr std::array numbers{0.0, -1.0, 1e-300, 1e-30, 1e-12, 0.5,
                             1.0, 1e3,  1e9,    1e15,  1e30,  1e300};
constexpr std::array whole_numbers{0, 1, 2, 132, INT_MAX};
constexpr std::array words{
    "",         ".",           "\033[2J\n", "</svg>&\"|", "\xC2\x9B\xFF", "core",
    "all",      "p-cores",     "socket",    "together2",  "cpu",          "gpu0",
    "FP64 FMA", "BF16 tensor", "read.dram", "fma+add",    "fma.fp64.sse", "mma.bf16.sync",
    "gemm",     "sweep.fp32",  "power_cap", "B/s"};
constexpr std::array pieces{"\n",       "\r",   ",", ";",    "\t", "\"",    "=",     ":",
                            "*",        "|",    " ", ".",    "0",  "-",     "x",     "#",
                            "\xC2\xA0", "\xFF", "h", "\033", "e9", "e-320", "1e308", "000000"};

auto one_of(const auto& choices, std::mt19937& random) {
  return choices.at(random() % choices.size());
}

template <class T>
void replace(T& value, std::mt19937& random) {
  if constexpr (is_optional<T>) {
    value = value ? T() : T(std::in_place);
  } else if constexpr (is_vector<T>) {
    if (value.empty() || random() % 3 == 0) {
      value.resize(value.empty() ? 1 : 0);
    } else if (const auto item = value.begin() + random() % value.size(); random() % 2 == 0) {
      value.erase(item);
    } else {
      value.push_back(*item);
    }
  } else if constexpr (Named<T>) {
    value = static_cast<T>(random() % names(value).size());
  } else if constexpr (std::is_same_v<T, bool>) {
    value = !value;
  } else if constexpr (std::is_integral_v<T>) {
    value = one_of(whole_numbers, random);
  } else if constexpr (std::is_floating_point_v<T>) {
    value = random() % 3 == 0 ? value * 0.6 : one_of(numbers, random);
  } else {
    value = one_of(words, random);
  }
}

}  // namespace

void damage(Run& run, std::mt19937& random) {
  const unsigned one_in = 32U << (random() % 4);
  walk_fields(run, [&](auto& value) {
    if (random() % one_in == 0) replace(value, random);
  });
}

void damage(std::string& text, std::mt19937& random) {
  for (auto edits = 1 + (random() % 3); edits > 0; --edits) {
    const std::size_t at = random() % (text.size() + 1);
    const std::size_t from = random() % (text.size() + 1);
    const std::string piece =
        random() % 4 == 0 ? text.substr(from, random() % 20) : one_of(pieces, random);
    text.replace(at, random() % 3, piece);
  }
}

}  // namespace peakbench::stress
