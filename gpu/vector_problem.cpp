// Operands and references for the vector and texture kernels.
#include <cmath>

#include "gpu/problem.h"

namespace peakbench::gpu {
namespace {

// A thread's operands or results.
using Words = std::vector<Word>;

// The special functions are good to about 2^-21, and a step rounds by up to 2^-22. A missing step
// would be over 2^-12.
constexpr double function_error_per_step = 0x1p-21;
// Filter weights have 8 bits, and texels lie between 0.5 and 1.
constexpr double texture_error_per_channel = 0x1p-8;

int lane_bits(const ChainGroup& group) { return bits(group.instruction.sum_type()); }

bool scales_itself(const ChainGroup& group) {
  const auto [op, type] = group.instruction;
  return (op == Op::fma || op == Op::fma_abs_neg) && !is_integer(type);
}

// Packed types have two lanes in a register.
Word fill_lanes(const ChainGroup& group, const auto& lane) {
  Word word = 0;
  for (int shift = 0; shift < 32; shift += lane_bits(group)) word |= lane(shift) << shift;
  return word;
}

std::array<Word, 2> draw_pair(const ChainGroup& group, OperandSource& source) {
  std::array<Word, 2> packed{};
  packed[0] = fill_lanes(group, [&](int shift) {
    const auto [first, second] = scales_itself(group) ? source.scaling_pair(group.instruction)
                                                      : source.pair(group.instruction);
    packed[1] |= second << shift;
    return first;
  });
  return packed;
}

Words run_chains(const ChainGroup& group, const Words& operands, const std::array<Word, 2>& pair) {
  const bool adds_neighbour = group.instruction == Instruction{Op::add, Type::int32};
  Words acc(operands.begin() + 1, operands.end());
  for (int round = 0; round < group.steps; ++round) {
    for (std::size_t i = 0; i < acc.size(); ++i) {
      Word a = scales_itself(group) ? acc[i] : operands[0];
      if (adds_neighbour) a = acc[(i + 1) % acc.size()];
      acc[i] = fill_lanes(group, [&](int shift) {
        return step(group.instruction, acc[i] >> shift, a >> shift, pair.at(round % 2) >> shift);
      });
    }
  }
  return acc;
}

TextureImage draw_texture(const ChainGroup& group, OperandSource& source) {
  const Type type = group.instruction.type;
  const std::size_t count = std::size_t{TextureImage::side} * TextureImage::side * group.channels;
  TextureImage image{type, group.channels, std::vector<std::byte>(count * bits(type) / 8)};
  for (std::size_t i = 0; i < count; ++i) {
    const double value = source.uniform(0.5, 1);
    store_word(image.bytes, bits(type), i, encode(type, type == Type::int8 ? 255 * value : value));
  }
  return image;
}

// Coordinates are multiples of 1/256, which the filter's weights hold exactly.
Word draw_coordinate(OperandSource& source, double low, double high) {
  return encode(Type::fp32, std::floor(256 * source.uniform(low, high)) / 256);
}

// The sum of a bilinear sample's channels. A texel's centre is at its index plus a half.
double sample(const TextureImage& image, double x, double y) {
  const auto texel = [&](double column, double row) {
    double sum = 0;
    for (int channel = 0; channel < image.channels; ++channel) {
      const auto index = static_cast<std::size_t>(
          (((row * TextureImage::side) + column) * image.channels) + channel);
      const Word word = load_word(image.bytes, bits(image.type), index);
      sum += image.type == Type::int8 ? static_cast<double>(word) / 255 : decode(image.type, word);
    }
    return sum;
  };
  const double left = std::floor(x - 0.5);
  const double top = std::floor(y - 0.5);
  const auto along = [&](double row) {
    return std::lerp(texel(left, row), texel(left + 1, row), x - 0.5 - left);
  };
  return std::lerp(along(top), along(top + 1), y - 0.5 - top);
}

Words run_samples(const ChainGroup& group, const Words& operands, const std::array<Word, 2>& pair,
                  const TextureImage& image) {
  Words sums;
  for (int chain = 1; chain <= group.chains; ++chain) {
    double x = decode(Type::fp32, operands[chain]);
    double sum = 0;
    for (int round = 0; round < group.steps; ++round) {
      x += decode(Type::fp32, pair.at(round % 2));
      sum += sample(image, x, decode(Type::fp32, operands[0]));
    }
    sums.push_back(encode(Type::fp32, sum));
  }
  return sums;
}

// The filter takes four threads at a time, so those sample a square of neighbouring texels, as the
// pixels of a picture would.
Words draw_operands(const ChainGroup& group, int thread, OperandSource& source) {
  Words words;
  if (group.instruction.op == Op::tex) {
    const int lane = thread % warp_size;
    const int row = (lane / 2 % 2) + (lane / 16 * 2);
    const int column = (lane % 2) + (lane / 4 % 4 * 2);
    words.push_back(draw_coordinate(source, row + 0.5, row + 1.5));
    for (int chain = 0; chain < group.chains; ++chain) {
      const int first = column + (2 * chain);
      words.push_back(draw_coordinate(source, first + 0.5, first + 1.5));
    }
    return words;
  }
  const bool converts = group.instruction.is_function();
  words.push_back(converts ? source.accumulator(group.instruction) : draw_pair(group, source)[0]);
  for (int chain = 0; chain < group.chains; ++chain) {
    words.push_back(
        fill_lanes(group, [&](int /*shift*/) { return source.accumulator(group.instruction); }));
  }
  return words;
}

ResultWord result_word(const ChainGroup& group) {
  if (group.instruction.op == Op::tex) {
    return {Type::fp32, texture_error_per_channel * group.channels * group.steps};
  }
  const bool approximate = group.instruction.is_approximate();
  return {group.instruction.sum_type(), approximate ? function_error_per_step * group.steps : 0};
}

// Appends each thread's words, word by word. Threads beyond those given repeat them.
void append_columns(const std::vector<Words>& of_thread, int threads, Words& out) {
  for (std::size_t word = 0; word < of_thread.front().size(); ++word) {
    for (int thread = 0; thread < threads; ++thread)
      out.push_back(of_thread[thread % of_thread.size()][word]);
  }
}

}  // namespace

Problem vector_problem(const VectorLoop& loop, Purpose purpose) {
  const bool check = purpose == Purpose::check;
  Problem problem{.threads = loop.entry.threads};
  OperandSource source(purpose);
  for (std::size_t index = 0; index < loop.groups.size(); ++index) {
    const ChainGroup& group = loop.groups[index];
    const bool texture = group.instruction.op == Op::tex;
    std::array<Word, 2>& pair = problem.pairs.at(index);
    if (texture) {
      problem.texture = draw_texture(group, source);
      pair[0] = draw_coordinate(source, 0.9, 1.1);
      pair[1] = check ? draw_coordinate(source, 0.3, 0.7)
                      : encode(Type::fp32, -decode(Type::fp32, pair[0]));
    } else {
      pair = draw_pair(group, source);
    }

    // In the check every warp has the same operands, which keeps the reference quick.
    std::vector<Words> operands;
    std::vector<Words> results;
    for (int thread = 0; thread < (check ? warp_size : problem.threads); ++thread) {
      const Words& own = operands.emplace_back(draw_operands(group, thread, source));
      if (!check) continue;
      results.push_back(texture ? run_samples(group, own, pair, *problem.texture)
                                : run_chains(group, own, pair));
    }
    append_columns(operands, problem.threads, problem.operands);
    if (check) append_columns(results, problem.threads, problem.expected);
    problem.result_words.insert(problem.result_words.end(), group.chains, result_word(group));
  }
  return problem;
}

}  // namespace peakbench::gpu
