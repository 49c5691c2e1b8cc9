#include "suites/blas/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <iterator>
#include <map>
#include <set>

#include "core/errors.h"
#include "core/row_id.h"
#include "core/text.h"
#include "core/units.h"
#include "specs/blas_calls.h"
#include "suites/blas/routine_kernel.h"
#include "suites/blas/search.h"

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

struct Entry {
  Routine routine{};
  Type type{};
  std::string variant;

  [[nodiscard]] bool is(std::string_view word) const {
    return variant.find(word) != std::string::npos;
  }
  [[nodiscard]] bool factors() const {
    return routine == Routine::getrf || routine == Routine::hpl;
  }
  [[nodiscard]] bool is_reference() const { return routine == Routine::gemm && variant.empty(); }
};

bool is_dense_ceiling(const Benchmark& benchmark) {
  const Role role = RowId(benchmark.row.id).role();
  return benchmark.ceiling && benchmark.runnable() && benchmark.row.scope == "all" &&
         (role == Role::vector || role == Role::matrix);
}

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

// What the rows of one device share.
class Session {
 public:
  Session(std::shared_ptr<Backend> backend, std::optional<Size> size, const DeviceRecord& device)
      : bench_(std::move(backend)), size_(size), units_(device.units), gpu_(device.is_gpu()) {}

  // Throws Unavailable if the library lacks the routine.
  [[nodiscard]] LibraryUse library_for(const Entry& entry) const {
    Backend& backend = bench_.backend();
    const Identity identity = entry.factors() ? backend.solver_identity(!entry.is("nopivot"))
                                              : backend.identity(entry.type);
    return {.name = identity.name, .threads = identity.threads};
  }

  void require_room(const Entry& entry, const std::string& device) {
    if (!size_) return;
    const double needed = bench_.bytes_needed(task_of(entry));
    const double available = bench_.bytes_available();
    if (needed <= available) return;
    throw BadInput(fmt::format(
        "--size is too large: {} needs {} of memory, and {} can spare {}. Give a smaller size.",
        specs::call_words(task_of(entry).call), format_bytes(needed), device,
        format_bytes(available)));
  }

  std::unique_ptr<Kernel> make_kernel(const Entry& entry) {
    Task task = task_of(entry);
    if (entry.is_reference()) task = fastest_gemm(bench_, size_ ? std::vector{task} : shapes(task));
    const Trial trial = entry.is("recast") ? Trial::recast : Trial::library;
    return make_routine_kernel(bench_, task, entry.is("zeros") ? Trial::zeros : trial);
  }

 private:
  // A GPU is fastest on products that end before its power limit acts, except in FP64, whose
  // kernels gain more from size.
  [[nodiscard]] std::vector<Task> shapes(const Task& cube) const {
    const Type type = *cube.call.type;
    const Index order = gpu_ && type != Type::fp64 ? cube.call.m / 2 : cube.call.m;
    std::vector<Task> all = gemm_shapes(type, order, units_);
    if (gpu_) std::ranges::copy(deep_shapes(type, order, units_), std::back_inserter(all));
    return all;
  }

  // On a multiple of 64 for each SM, the tiles of every product in a recasting fill whole waves.
  [[nodiscard]] Index evenly_tiled(Index order) const {
    const Index even = order - order % (64L * units_);
    return gpu_ && 4 * even >= 3 * order ? even : order;
  }

  Size size_of(const Entry& entry) {
    if (size_) return *size_;
    if (!orders_.contains(entry.type)) orders_.emplace(entry.type, find_order(bench_, entry.type));
    Index order = orders_.at(entry.type);
    // LU does a third of gemm's operations, and needs a larger matrix to hide its panels.
    if (entry.factors()) order += order / 2;
    if (!entry.factors() && !entry.is_reference()) order = evenly_tiled(order);
    if (entry.is("zeros")) order /= 2;
    const Index eighth = gpu_ && order >= 1024 ? order / 1024 * 128 : order / 8;
    const Index other = entry.is("rect") ? eighth : order;
    return {order, other, other};
  }

  Task task_of(const Entry& entry) {
    const auto [m, n, k] = size_of(entry);
    Task task = make_task(entry.routine, entry.type, m, n, k);
    task.pivoting = !entry.is("nopivot");
    return task;
  }

  Workbench bench_;
  std::optional<Size> size_;
  int units_;
  bool gpu_;
  std::map<Type, Index> orders_;
};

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

Size parse_size(std::string_view text) {
  const std::vector<std::string> parts = split(text, "xX*");
  const auto separators =
      std::ranges::count_if(text, [](char c) { return c == 'x' || c == 'X' || c == '*'; });
  if (std::ssize(parts) != separators + 1 || parts.size() > 3) {
    throw BadInput(
        fmt::format("--size takes M, MxN or MxNxK, such as 4096x512, not '{}'.", shortened(text)));
  }
  std::vector<std::int64_t> sizes;
  for (const std::string& part : parts) {
    sizes.push_back(specs::parse_size(part, "each part of --size"));
    if (sizes.back() > INT_MAX) {
      throw BadInput(fmt::format("--size is too large: the BLAS takes sizes up to {}.", INT_MAX));
    }
  }
  sizes.resize(3, sizes.back());
  return {sizes[0], sizes[1], sizes[2]};
}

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

  std::shared_ptr<Session> session;
  std::string absence;
  try {
    session = std::make_shared<Session>(device.open_blas(request.library), request.size, record);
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
      if (!session) throw Unavailable(absence);
      benchmark.row.library = session->library_for(entry);
      session->require_room(entry, record.id);
      benchmark.make = [session, entry](Operands /*operands*/) {
        return session->make_kernel(entry);
      };
      types.insert(entry.type);
    } catch (const Unavailable& error) {
      benchmark.row.reason = error.what();
    }
  }
  add_ceilings(own, types, chosen);
  if (!chosen.empty() && !record.is_gpu()) chosen.front().plan.rest_seconds = rest_seconds;
  chosen.insert(chosen.end(), rows.begin(), rows.end());
}

}  // namespace peakbench::blas
