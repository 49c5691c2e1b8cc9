#include "cpu/register_image.h"

namespace peakbench::cpu {
namespace {

// The accumulator-sized words of one form's registers.
struct Lanes {
  explicit Lanes(const Form& form)
      : width(bits(form.instruction.sum_type())),
        used(form.used_bytes * 8 / width),
        stride(form.register_bytes * 8 / width) {}

  [[nodiscard]] std::size_t index(int reg, int lane) const {
    return (static_cast<std::size_t>(reg) * stride) + lane;
  }
  [[nodiscard]] Word get(const Image& image, int reg, int lane) const {
    return load_word(image, width, index(reg, lane));
  }
  void set(Image& image, int reg, int lane, Word word) const {
    store_word(image, width, index(reg, lane), word);
  }

  int width;
  int used;
  int stride;
};

// A word of a matrix product takes a row of one matrix and a column of the other. Only a tile
// holds that second matrix row by row.
void apply(const Form& form, const Step& at, Image& image) {
  const Lanes lanes(form);
  const int side = form.matrix_side();
  for (int lane = 0; lane < lanes.used; ++lane) {
    const int column = lane % side;
    Word acc = lanes.get(image, at.acc, lane);
    for (int k = 0; k < side; ++k) {
      const int right = form.on_tiles() ? (k * side) + column : (column * side) + k;
      acc = step(form.instruction, acc, lanes.get(image, at.a, lane - column + k),
                 lanes.get(image, at.b, side == 1 ? lane : right));
    }
    lanes.set(image, at.acc, lane, acc);
  }
}

}  // namespace

Image make_image(const LoopPlan& plan, Purpose purpose) {
  Image image(plan.image_bytes());
  OperandSource source(purpose);
  for (int reg = 0; reg < std::ssize(plan.registers); ++reg) {
    const auto [form, use] = plan.registers[reg];
    const Instruction instruction = plan.forms[form].instruction;
    const Lanes lanes(plan.forms[form]);
    for (int lane = 0; lane < lanes.used; ++lane) {
      if (use == Register::Use::accumulator) {
        lanes.set(image, reg, lane, source.accumulator(instruction));
      } else if (use == Register::Use::left_operand) {
        lanes.set(image, reg, lane, source.pair(instruction)[0]);
      } else if (use == Register::Use::first_operand) {
        const auto [first, second] = source.pair(instruction);
        lanes.set(image, reg, lane, first);
        lanes.set(image, reg + 1, lane, second);
      }
    }
  }
  return image;
}

Image reference_result(const LoopPlan& plan, Image image, int trips) {
  for (int trip = 0; trip < trips; ++trip) {
    for (const Step& at : plan.steps) apply(plan.forms[at.form], at, image);
  }
  return image;
}

bool is_ordinary(const LoopPlan& plan, const Image& image) {
  for (int reg = 0; reg < std::ssize(plan.registers); ++reg) {
    if (plan.registers[reg].use != Register::Use::accumulator) continue;
    const Form& form = plan.forms[plan.registers[reg].form];
    const Lanes lanes(form);
    for (int lane = 0; lane < lanes.used; ++lane) {
      if (!peakbench::is_ordinary(form.instruction.sum_type(), lanes.get(image, reg, lane)))
        return false;
    }
  }
  return true;
}

}  // namespace peakbench::cpu
