#include "counters/cupti/metric_rules.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"

namespace peakbench::counters::cupti {

std::string opcode_counter(std::string_view word) {
  return fmt::format("smsp__sass_thread_inst_executed_op_{}_pred_on", word);
}

std::vector<std::string> tensor_counters(Type type) {
  const auto of = [](std::initializer_list<std::string_view> forms) {
    std::vector<std::string> counters;
    for (const std::string_view form : forms) {
      counters.push_back(fmt::format("sm__ops_path_tensor_src_{}", form));
    }
    return counters;
  };
  switch (type) {
    case Type::fp64:
      return of({"fp64"});
    case Type::tf32:
      return of({"tf32_dst_fp32"});
    case Type::bf16:
      return of({"bf16_dst_fp32"});
    case Type::fp16:
      return of({"fp16", "fp16_dst_fp16", "fp16_dst_fp32", "fp16_bf16_tf32_dst_fp32"});
    case Type::fp8:
      return of(
          {"fp8", "fp8_dst_fp16", "fp8_dst_fp32", "fp4_fp6_fp8_dst_fp16", "fp4_fp6_fp8_dst_fp32"});
    case Type::int8:
      return of({"int8"});
    default:
      return {};
  }
}

namespace {

Rule vector_rule(Op op, Type type) {
  const int lanes = std::max(1, 32 / bits(type));
  if (is_integer(type))
    return {.counters = {opcode_counter("integer")}, .lanes = lanes, .counts_loop = true};
  // FP16 and BF16 share their counters.
  const char precision = type == Type::fp64 ? 'd' : type == Type::fp32 ? 'f' : 'h';
  const std::string_view kind = multiplies_and_adds(op) ? "fma" : name(op);
  return {.counters = {opcode_counter(fmt::format("{}{}", precision, kind))}, .lanes = lanes};
}

Rule any_chips_rule(Op op, Type type) {
  const std::string special_functions = "smsp__thread_inst_executed_pipe_xu_pred_on";
  switch (op) {
    case Op::add:
    case Op::mul:
    case Op::fma:
    case Op::fma_abs_neg:
    case Op::dot:
      return vector_rule(op, type);
    case Op::div:
    case Op::sqrt:
      // The range check of an FP32 divide runs on the same pipe as its reciprocal.
      if (op == Op::div && type == Type::fp32) {
        return {.counters = {special_functions}, .counts_each = 2, .note = "÷2: MUFU, FCHK"};
      }
      return {.counters = {special_functions}, .note = "1 MUFU each"};
    case Op::rcp:
    case Op::rsqrt:
    case Op::exp2:
    case Op::sin:
      return {.counters = {special_functions}};
    case Op::to_fp32:
      return {.counters = {opcode_counter(type == Type::fp16 ? "hadd" : "conversion")}};
    case Op::to_fp16:
      return {.counters = {opcode_counter("conversion")}, .lanes = 2};
    case Op::tex:
      return {{"smsp__inst_executed_op_texture"}, CountUnit::warp_instruction, 32};
    case Op::mma:
    case Op::mma_sparse:
      return {tensor_counters(type), CountUnit::operation};
    default:
      return {};
  }
}

}  // namespace

Rule rule_for(Op op, Type type, const std::set<std::string>& available) {
  Rule rule = any_chips_rule(op, type);
  std::erase_if(rule.counters, [&](const auto& counter) { return !available.contains(counter); });
  if (rule.counters.empty()) {
    throw Unavailable(fmt::format("this chip has no counter for {}.{}", name(op), name(type)));
  }
  return rule;
}

}  // namespace peakbench::counters::cupti
