#include "suites/blas/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/errors.h"
#include "core/row_id.h"
#include "suites/blas/kernel_maker.h"
#include "suites/dense_ceiling.h"

namespace peakbench::blas {
namespace {

using specs::Routine;

// A sample is one call, or half a millisecond of short ones. Long calls stop at the quorum.
constexpr SamplingPlan call_plan{.sample_seconds = 0.5e-3,
                                 .quorum = 3,
                                 .max_samples = 100,
                                 .tolerance = 0.05,
                                 .sustained_sample_seconds = 20e-3};

// A GPU's clock needs this long to recover from a search, and OpenBLAS's threads to fall asleep.
constexpr double rest_seconds = 0.1;

std::vector<Entry> entries_for(const std::vector<Benchmark>& own, bool one_shape) {
  std::set<Type> types{Type::fp64, Type::fp32};
  for (const Benchmark& benchmark : own) {
    if (is_dense_ceiling(benchmark)) types.insert(*RowId(benchmark.row.id).type());
  }
  types.erase(Type::int32);  // which no library multiplies
  std::vector<Entry> entries;
  entries.reserve(types.size());
  for (const Type type : types) entries.push_back({Routine::gemm, type});
  const std::array level3{Routine::symm, Routine::syrk, Routine::syr2k, Routine::trmm,
                          Routine::trsm};
  for (const Type type : {Type::fp64, Type::fp32}) {
    for (const Routine routine : level3) {
      entries.insert(entries.end(), {{routine, type}, {routine, type, "recast"}});
      if (one_shape) continue;
      entries.insert(entries.end(), {{routine, type, "rect"}, {routine, type, "rect.recast"}});
    }
    entries.insert(entries.end(), {{Routine::getrf, type}, {Routine::getrf, type, "nopivot"}});
    if (type == Type::fp64) entries.push_back({Routine::hpl, type});
    entries.push_back({Routine::gemm, type, "zeros"});
    for (const Routine routine : level3) entries.push_back({routine, type, "zeros"});
    entries.push_back({Routine::getrf, type, "zeros"});
  }
  return entries;
}

Benchmark benchmark_of(const Entry& entry, const DeviceRecord& device) {
  Benchmark benchmark{
      .row = {.id = fmt::format("{}.{}.{}{}{}",
                                entry.routine == Routine::hpl ? "linpack" : name(entry.routine),
                                name(entry.type), device.is_gpu() ? "cublas" : "blas",
                                entry.variant.empty() ? "" : ".", entry.variant),
              .units = device.units,
              .unit = std::string(rate_unit(Op::mma, entry.type))},
      .suite = Suite::blas,
      .ceiling = true,
      .plan = call_plan};
  if (device.is_gpu() && !entry.is("zeros") && !entry.factors()) {
    benchmark.plan.rest_seconds = entry.is("rect") ? rest_seconds / 4 : rest_seconds;
    benchmark.plan.pause_share = 1;
  }
  if (!device.is_gpu() && entry.is("nopivot")) {
    benchmark.row.note = "built from trsm and gemm, as LAPACK has no such routine";
  }
  return benchmark;
}

void add_ceilings(const std::vector<Benchmark>& own, const std::set<Type>& types,
                  std::vector<Benchmark>& chosen) {
  for (const Benchmark& benchmark : own) {
    if (!is_dense_ceiling(benchmark) || !types.contains(*RowId(benchmark.row.id).type())) continue;
    const auto same = [&](const Benchmark& other) {
      return other.row.id == benchmark.row.id && other.row.scope == benchmark.row.scope;
    };
    if (std::ranges::none_of(chosen, same)) chosen.push_back(benchmark);
  }
}

}  // namespace

void add_rows(Device& device, const std::vector<Benchmark>& own, const Request& request,
              const std::function<bool(const Benchmark&)>& wanted, std::vector<Benchmark>& chosen) {
  const DeviceRecord record = device.describe();
  std::vector<Entry> entries = entries_for(own, request.size.has_value());
  std::set<Type> types;
  for (const Entry& entry : entries) {
    if (wanted(benchmark_of(entry, record))) types.insert(entry.type);
  }
  if (types.empty()) return;
  std::erase_if(entries, [&](const Entry& entry) {
    return entry.is_reference() ? !types.contains(entry.type)
                                : !wanted(benchmark_of(entry, record));
  });

  std::shared_ptr<KernelMaker> maker;
  std::string absence;
  try {
    maker = std::make_shared<KernelMaker>(device.open_blas(request.library), request.size, record);
  } catch (const Unavailable& error) {
    absence = error.what();
    if (request.library && !record.is_gpu()) {
      throw BadInput(
          fmt::format("--blas: {}. Name a shared library such as libopenblas.so.0.", absence));
    }
  }

  std::vector<Benchmark> rows;
  types.clear();
  for (const Entry& entry : entries) {
    Benchmark& benchmark = rows.emplace_back(benchmark_of(entry, record));
    try {
      if (!maker) throw Unavailable(absence);
      benchmark.row.library = maker->library_for(entry);
      maker->require_room(entry, record.id);
      benchmark.make = [maker, entry](Operands /*operands*/) { return maker->make_kernel(entry); };
      types.insert(entry.type);
    } catch (const Unavailable& error) {
      benchmark.row.reason = error.what();
    }
  }
  add_ceilings(own, types, chosen);
  if (!chosen.empty() && !record.is_gpu()) chosen.front().plan.rest_seconds = rest_seconds;
  chosen.append_range(rows);
}

}  // namespace peakbench::blas
