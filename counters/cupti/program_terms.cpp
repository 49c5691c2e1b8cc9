#include "counters/cupti/program_terms.h"

#include <fmt/format.h>

#include "core/add_once.h"
#include "counters/cupti/metric_rules.h"

namespace peakbench::counters::cupti {
namespace {

using Counters = std::set<std::string>;

// Unlike the count at wgmma's pipe, this one costs no pass of its own.
constexpr const char* patched_wgmma = "smsp__sass_inst_executed_op_shared_gmma";

std::string pipe(std::string_view family) {
  return fmt::format("sm__inst_executed_pipe_tensor_op_{}", family);
}

void add_vector_terms(std::vector<Term>& terms, const Counters& available, double fma_weight) {
  for (const Type type : {Type::fp64, Type::fp32, Type::fp16}) {
    for (const Op op : {Op::add, Op::mul, Op::fma}) {
      const auto add = [&](const std::string& counter, int lanes) {
        const double operations = lanes * (op == Op::fma ? fma_weight : 1);
        terms.push_back({counter, Tally{.type = type,
                                        .path = "cuda",
                                        .operations = operations,
                                        .in_fmas = op == Op::fma ? operations : 0}});
      };
      const Rule rule = rule_for(op, type, available);
      add(rule.counters.front(), rule.lanes);
      // Datacenter Blackwell also has FP32 instructions of two lanes.
      const std::string packed = opcode_counter(fmt::format("f{}2", name(op)));
      if (type == Type::fp32 && available.contains(packed)) add(packed, 2);
    }
  }
  for (Term& term : terms) {
    if (term.each && term.each->type == Type::fp16) term.each->or_type = Type::bf16;
  }
}

// Hopper's totals each need a pass, but its wgmma counters share one with the witnesses.
std::vector<Term> hopper_terms(Type type, const Tally& each) {
  const Witness doubles{{pipe("dmma"), 1}};
  const Witness integers{{pipe("imma"), 1}};
  const Witness mma_sync{
      {pipe("hmma"), 1}, {pipe("imma"), 1}, {pipe("hmma_type_hfma2"), -1}, {patched_wgmma, -1}};
  const auto term = [&](std::string_view form, std::vector<Witness> witnesses = {}) {
    return Term{fmt::format("sm__ops_path_tensor_{}", form), each, std::move(witnesses)};
  };
  switch (type) {
    case Type::fp64:
      return {term("src_fp64", {doubles})};
    case Type::tf32:
      return {term("op_hgmma_src_tf32_dst_fp32"), term("op_hmma_src_tf32_dst_fp32", {mma_sync})};
    case Type::bf16:
      return {term("op_hgmma_src_bf16_dst_fp32"), term("op_hmma_src_bf16_dst_fp32", {mma_sync})};
    case Type::fp16:
      return {term("op_hgmma_src_fp16"), term("op_hmma_src_fp16_dst_fp16", {mma_sync}),
              term("op_hmma_src_fp16_dst_fp32", {mma_sync})};
    case Type::fp8:
      return {term("src_fp8")};
    default:
      return {term("op_igmma_src_int8", {integers}),
              term("op_imma_src_int8_sparsity_off", {integers, mma_sync}),
              term("op_imma_src_int8_sparsity_on", {integers, mma_sync})};
  }
}

std::vector<Term> any_chips_terms(Type type, const Tally& each, const Counters& available) {
  const Witness any_tensor{{"sm__inst_executed_pipe_tensor", 1}};
  const std::string family = pipe(type == Type::fp64 ? "dmma" : "imma");
  const bool own_pipe = (type == Type::fp64 || type == Type::int8) && available.contains(family);
  std::vector<Term> terms;
  for (const std::string& counter : tensor_counters(type)) {
    terms.push_back({counter, each, {own_pipe ? Witness{{family, 1}} : any_tensor}});
  }
  if (type != Type::fp8) return terms;
  for (const char* form : {"fp4_dst_fp32", "fp4_fp6_dst_fp16", "fp4_fp6_dst_fp32"}) {
    terms.push_back({fmt::format("sm__ops_path_tensor_src_{}", form), std::nullopt, {any_tensor}});
  }
  return terms;
}

}  // namespace

bool patches_code(const std::string& counter) { return counter.starts_with("smsp__sass_"); }

std::vector<Term> program_terms(const Counters& available, double fma_weight) {
  std::vector<Term> terms;
  add_vector_terms(terms, available, fma_weight);
  for (const Type type : {Type::fp64, Type::tf32, Type::fp16, Type::bf16, Type::fp8, Type::int8}) {
    const Tally each{.type = type, .path = "tensor", .operations = 1, .in_fmas = 1};
    for (Term& term : available.contains(pipe("gmma")) ? hopper_terms(type, each)
                                                       : any_chips_terms(type, each, available)) {
      if (available.contains(term.counter)) terms.push_back(std::move(term));
    }
  }
  return terms;
}

std::vector<Term> with_unpatched_witnesses(std::vector<Term> terms) {
  for (Term& term : terms) {
    for (Witness& witness : term.witnesses) {
      if (const auto sign = witness.extract(patched_wgmma)) witness[pipe("gmma")] = sign.mapped();
    }
  }
  return terms;
}

std::vector<std::string> wanted_counters(const std::vector<Term>& terms,
                                         const std::map<std::string, double>& totals) {
  std::vector<std::string> wanted;
  const auto want = [&](const std::string& counter) {
    if (!totals.contains(counter)) add_once(wanted, counter);
  };
  for (const Term& term : terms) {
    bool witnessed = true;
    for (const Witness& witness : term.witnesses) {
      double instructions = 0;
      for (const auto& [counter, sign] : witness) {
        want(counter);
        witnessed = witnessed && totals.contains(counter);
        if (witnessed) instructions += sign * totals.at(counter);
      }
      witnessed = witnessed && instructions != 0;
    }
    if (witnessed) want(term.counter);
  }
  want(bytes_counter);
  return wanted;
}

}  // namespace peakbench::counters::cupti
