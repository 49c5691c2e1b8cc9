#include "cpu/loop_plan.h"

#include <algorithm>
#include <numeric>

namespace peakbench::cpu {
namespace {

// Long enough that the loop's own two micro-ops cost under 0.1%, and short enough for the
// smallest micro-op cache.
constexpr int target_steps = 480;
constexpr int max_steps = 720;

// Slow instructions need neither many chains nor a long loop. A square root also halves the trace
// of each earlier step, so the check can see only the last few.
constexpr int slow_steps_per_chain = 4;

// Other instructions use the first of their pair as the left operand too, which saves a register.
// A tile multiply faults unless its three tiles differ.
bool needs_left_operand(const Form& form) { return form.on_tiles(); }

// An add takes the same pair of operands as an FMA.
bool shares_operands(const std::vector<Share>& mix) {
  return mix.size() == 2 && mix[0].form.instruction.op == Op::fma;
}

// The fewest groups after which every chain has taken both of its operands equally often.
int period(const std::vector<Share>& mix, const std::vector<int>& chains) {
  int groups = 1;
  for (std::size_t i = 0; i < mix.size(); ++i) {
    groups = std::lcm(groups, 2 * chains[i] / std::gcd(2 * chains[i], mix[i].count));
  }
  return groups;
}

int group_steps(const std::vector<Share>& mix) {
  return std::accumulate(mix.begin(), mix.end(), 0,
                         [](int sum, const Share& share) { return sum + share.count; });
}

// An add takes about three cycles, and each instruction needs chains in proportion to its own.
std::vector<int> split_chains(const std::vector<Share>& mix, int available) {
  const double latency = mix[0].form.layout.latency;
  std::vector<int> best;
  double best_slack = 0;
  for (int first = 1; first < available; ++first) {
    for (int second = 1; first + second <= available; ++second) {
      const double slack =
          std::min(first / (latency * mix[0].count), second / (3.0 * mix[1].count));
      if (slack > best_slack && period(mix, {first, second}) * group_steps(mix) <= max_steps) {
        best = {first, second};
        best_slack = slack;
      }
    }
  }
  return best;
}

LoopPlan lay_out(const std::vector<Share>& mix, const std::vector<int>& chains, int groups) {
  LoopPlan plan;
  std::vector<Step> firsts;
  for (int form = 0; form < std::ssize(mix); ++form) {
    plan.forms.push_back(mix[form].form);
    int operands = 0;
    if (form == 0 || !shares_operands(mix)) {
      operands = static_cast<int>(plan.registers.size());
      plan.registers.push_back({form, Register::Use::first_operand});
      plan.registers.push_back({form, Register::Use::second_operand});
    }
    int left = operands;
    if (needs_left_operand(mix[form].form)) {
      left = static_cast<int>(plan.registers.size());
      plan.registers.push_back({form, Register::Use::left_operand});
    }
    firsts.push_back({form, static_cast<int>(plan.registers.size()), left, operands});
    plan.registers.insert(plan.registers.end(), chains[form], {form, Register::Use::accumulator});
  }
  for (int group = 0; group < groups; ++group) {
    for (const Step& first : firsts) {
      const int count = mix[first.form].count;
      const int own_chains = chains[first.form];
      for (int i = group * count; i < (group + 1) * count; ++i) {
        plan.steps.push_back(
            {first.form, first.acc + (i % own_chains), first.a, first.b + (i / own_chains % 2)});
      }
    }
  }
  return plan;
}

}  // namespace

bool Form::on_tiles() const { return register_bytes == tile_side * tile_side * 4; }

bool Form::is_slow() const {
  return instruction.op == Op::div || instruction.op == Op::sqrt || on_tiles();
}

int Form::matrix_side() const {
  if (instruction.op != Op::mma) return 1;
  return on_tiles() ? tile_side : 2;
}

double Form::operations() const {
  const int elements = used_bytes * 8 / bits(instruction.type);
  // Each element of one matrix meets every column of the other.
  return elements * matrix_side() * operations_per_element(instruction.op);
}

std::vector<Work> LoopPlan::work() const {
  std::vector<Work> mix;
  mix.reserve(forms.size());
  for (const Form& form : forms) mix.push_back({form.instruction.op, form.instruction.type});
  for (const Step& step : steps) mix[step.form].operations += forms[step.form].operations();
  return mix;
}

LoopPlan plan_throughput(std::vector<Share> mix) {
  const Form& form = mix.front().form;
  for (Share& share : mix) share.count *= form.layout.in_a_row;
  const int available = form.registers - (mix.size() == 1 || shares_operands(mix) ? 2 : 4);
  if (form.is_slow()) {
    const int chains =
        std::min(available - (needs_left_operand(form) ? 1 : 0), form.layout.slow_chains);
    return lay_out(mix, {chains}, chains * slow_steps_per_chain);
  }
  const std::vector<int> chains =
      mix.size() == 1 ? std::vector{available} : split_chains(mix, available);
  const int groups = period(mix, chains);
  return lay_out(mix, chains, groups * std::max(1, target_steps / (groups * group_steps(mix))));
}

LoopPlan plan_latency(const Form& form) { return lay_out({{form}}, {1}, 32); }

}  // namespace peakbench::cpu
