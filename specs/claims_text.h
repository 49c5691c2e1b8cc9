// Labels and figures as people type them from a datasheet.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace peakbench::specs {

enum class Units : std::uint8_t { unsaid, vector, matrix, memory };

// A footnote mark usually means sparse, but only the footnote or the figure's size can tell.
enum class Sparsity : std::uint8_t { unsaid, footnoted, dense, sparse };

// What a label such as "BFLOAT16 Tensor Core*" is about.
struct Subject {
  std::vector<std::string> types;  // several for "FP16/BF16"; none for memory
  Units units = Units::unsaid;
  Sparsity sparsity = Sparsity::unsaid;
  std::optional<std::string> accumulator;
};

// Nothing if the label names neither a number type nor memory bandwidth.
std::optional<Subject> read_label(std::string_view label);

// Whether the label has a word in the form of a number type, known or not, such as FP46.
bool resembles_type(std::string_view label);

// Whether the text has only the words of a claim's label, unlike a title that names a type.
bool is_bare_label(std::string_view text);

// Whether the text gives a rate in bits, such as a memory pin's 21 Gbps.
bool counts_bits(const std::string& text);

struct RateUnit {
  double factor = 1;
  bool bytes = false;
};

// The first unit of a rate in the text: TFLOPS, teraFLOP/s, TOPS, GB/s.
std::optional<RateUnit> find_rate_unit(std::string_view text);

// A figure such as "1,979 TFLOPS*", taken apart.
struct TypedFigure {
  std::string digits;  // with its points and commas
  std::string rest;    // what follows them, in lower case
  std::optional<RateUnit> unit;
  bool prefix_only = false;  // 2.3T, which may be a rate or a size
  Sparsity sparsity = Sparsity::unsaid;
};

// The figures of a cell: none if it starts with no number, two for "312 | 624 TFLOPS*".
std::vector<TypedFigure> read_figures(std::string_view cell);

// The number with `decimal_mark` as its decimal mark and the other of . and , between thousands,
// if it can be read so.
std::optional<double> read_number(const std::string& digits, char decimal_mark);

}  // namespace peakbench::specs
