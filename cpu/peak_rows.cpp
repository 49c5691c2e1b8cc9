#include "cpu/peak_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <tuple>

#include "core/row_id.h"
#include "cpu/isa.h"

namespace peakbench::cpu {
namespace {

using Mix = std::vector<Share>;

// A sample is short enough to fall between interrupts, and long enough that the timer and the
// threads' start cost under 0.1%.
constexpr SamplingPlan one_core_plan{.sample_seconds = 100e-6,
                                     .quorum = 9,
                                     .max_samples = 48,
                                     .tolerance = 0.002,
                                     .attempts = 4,
                                     .warm_up_seconds = 0.5e-3,
                                     .sustained_sample_seconds = 2e-3};
constexpr SamplingPlan team_plan{.sample_seconds = 400e-6,
                                 .quorum = 7,
                                 .max_samples = 28,
                                 .tolerance = 0.003,
                                 .attempts = 2,
                                 .warm_up_seconds = 1e-3,
                                 .sustained_sample_seconds = 2e-3};

std::optional<double> limit_of(const Machine& machine, CoreKind kind, const LoopPlan& plan) {
  const auto core = machine.microarchitecture(kind);
  if (!core) return std::nullopt;
  const Form& form = plan.forms.front();
  return specs::cpu_limit(*core, plan.work(), form.register_bytes * 8, form.used_bytes * 8);
}

// Cores have one spare adder for their two FMA pipes, or two, or none. The table tells which; on
// an unknown core both ratios are tried.
Mix best_fma_add(const Machine& machine, CoreKind kind, const Form& fma, const Form& add) {
  const auto merit = [&](const Mix& mix) {
    if (fma.missing_feature || machine.processor.emulated) return 0.0;
    const CoreKind judged = kind == CoreKind::mixed ? machine.scopes.front().kind : kind;
    const std::optional<double> limit = limit_of(machine, judged, plan_throughput(mix));
    return limit ? *limit : machine.quick_rate(mix);
  };
  const Mix even{{fma, 1}, {add, 1}};
  const Mix lean{{fma, 2}, {add, 1}};
  return merit(lean) > merit(even) ? lean : even;
}

std::vector<Mix> mixes(const Machine& machine, CoreKind kind, const std::vector<Form>& forms) {
  std::vector<Mix> all;
  for (const Form& form : forms) {
    all.push_back({{form}});
    if (form.instruction.op != Op::add || bits(form.instruction.type) < 32) continue;
    const auto beside = [&](Op op) -> const Form& {
      return *std::ranges::find_if(forms, [&](const Form& other) {
        return other.instruction == Instruction{op, form.instruction.type} &&
               other.path == form.path;
      });
    };
    all.push_back({{beside(Op::mul)}, {form}});
    all.push_back(best_fma_add(machine, kind, beside(Op::fma), form));
  }
  std::ranges::stable_sort(all, {}, [](const Mix& mix) {
    return std::tuple(mix[0].form.instruction.type, mix[0].form.instruction.op == Op::mma,
                      mix.size());
  });
  return all;
}

std::string id_of(const Mix& mix) {
  const Form& form = mix.front().form;
  std::string pattern(name(form.instruction.op));
  if (mix.size() > 1) pattern += fmt::format("+{}", name(mix[1].form.instruction.op));
  return fmt::format("{}.{}.{}{}{}", pattern, name(form.instruction.type), form.path,
                     form.variant.empty() ? "" : ".", form.variant);
}

std::string instructions_of(const Mix& mix) {
  const Form& form = mix.front().form;
  if (mix.size() > 1) {
    return fmt::format("{} {} : {} {}", mix[0].count, form.mnemonic, mix[1].count,
                       mix[1].form.mnemonic);
  }
  return form.instruction.op == Op::sqrt ? form.mnemonic + ", with an uncounted multiply"
                                         : form.mnemonic;
}

// The widest path is not always the fastest: with half of the 512-bit pipes, 256 bits do as much
// at a higher clock. So both are measured.
bool is_ceiling(const Machine& machine, const Mix& mix, const Scope& scope) {
  const Form& form = mix.front().form;
  const int narrowest = machine.processor.has("AVX") ? 32 : 16;
  if (form.missing_feature || form.used_bytes < narrowest) return false;
  // One ceiling shows whether a socket lags or SMT gains, and keeps a large host's run short.
  if (scope.name == "smt" || scope.name.starts_with("socket")) {
    return mix.size() == 1 && form.instruction == Instruction{Op::fma, Type::fp64};
  }
  const Role role = RowId(id_of(mix)).role();
  if (role == Role::no_fma)
    return form.instruction.op == Op::mul && bits(form.instruction.type) >= 32;
  return role != Role::other;
}

// A sibling that runs slow vector or tile instructions takes the pipes and leaves the issue slots,
// so the probe misses it. One instruction alone always comes near its limit; a mix can be 6% short.
double unshared_share(const Machine& machine, const Mix& mix) {
  const bool siblings = machine.topology.has_smt();
  if (!machine.processor.virtualized && !siblings) return 0;
  return mix.size() == 1 ? 0.97 : 0.9;
}

// Most cores with SVE run it on their NEON pipes, and gain nothing by it.
bool sve_may_be_faster(const Machine& machine, CoreKind kind) {
  const auto core = machine.microarchitecture(kind);
  return machine.processor.has("wide SVE") && (!core || core->wide.total > 0);
}

Benchmark benchmark_of(const Machine& machine, const Mix& mix, const Scope& scope) {
  auto plan = std::make_shared<const LoopPlan>(plan_throughput(mix));
  Benchmark benchmark{.row = {.id = id_of(mix),
                              .scope = scope.name,
                              .units = scope.cores,
                              .unit = std::string(rate_unit(plan->work())),
                              .instructions = instructions_of(mix)},
                      .ceiling = is_ceiling(machine, mix, scope),
                      .work = plan->work(),
                      .plan = scope.cpus.size() == 1 ? one_core_plan : team_plan,
                      .make = [&machine, &scope, plan](Operands operands) {
                        return machine.make_kernel(*plan, scope, operands);
                      }};
  benchmark.plan.unshared_share = unshared_share(machine, mix);
  if (const auto& feature = mix.front().form.missing_feature) {
    benchmark.row.reason = fmt::format("needs {}, which this CPU or its system lacks", *feature);
  } else {
    benchmark.row.limit_per_cycle = limit_of(machine, scope.kind, *plan);
    if (benchmark.ceiling && sve_may_be_faster(machine, scope.kind)) {
      benchmark.row.lower_bound = true;
      benchmark.row.note = "this core has wider SVE registers, which no row uses";
    }
  }
  return benchmark;
}

}  // namespace

std::vector<Benchmark> peak_benchmarks(const Machine& machine) {
  const std::vector<Form> forms = instruction_forms(machine.processor);
  std::vector<Benchmark> benchmarks;
  for (const Scope& scope : machine.scopes) {
    for (const Mix& mix : mixes(machine, scope.kind, forms)) {
      benchmarks.push_back(benchmark_of(machine, mix, scope));
    }
  }
  return benchmarks;
}

}  // namespace peakbench::cpu
