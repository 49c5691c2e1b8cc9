// Every loop that a processor's rows can have.
#pragma once

#include <string>
#include <vector>

#include "cpu/isa.h"
#include "cpu/loop_plan.h"

namespace peakbench::cpu {

inline std::vector<LoopPlan> every_loop(const Processor& processor) {
  std::vector<Form> forms = instruction_forms(processor);
  std::erase_if(forms, [](const Form& form) { return form.missing_feature.has_value(); });
  std::vector<LoopPlan> plans;
  for (const Form& form : forms) {
    plans.push_back(plan_throughput({{form}}));
    for (const Form& add : forms) {
      const auto [op, type] = form.instruction;
      if (add.instruction != Instruction{Op::add, type} || add.path != form.path) continue;
      if (op == Op::mul || op == Op::fma) plans.push_back(plan_throughput({{form}, {add}}));
      if (op == Op::fma) plans.push_back(plan_throughput({{form, 2}, {add}}));
    }
  }
  return plans;
}

inline std::string describe(const LoopPlan& plan) {
  std::string text = plan.forms.front().path;
  for (const Form& form : plan.forms) text.append(" ").append(form.mnemonic);
  return text;
}

}  // namespace peakbench::cpu
