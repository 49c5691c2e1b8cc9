#include "suites/blas/problem.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/units.h"
#include "suites/blas/recast.h"

namespace peakbench::blas {
namespace {

using specs::Routine;

constexpr double alignment_bytes = 256;      // which cuBLASLt's heuristics assume
constexpr double usable_memory_share = 0.9;  // the libraries take some too

// After a pause a host can take 0.1 ms to start a call, which is over 1% of a shorter one.
constexpr double short_call_seconds = 0.01;

// Columns that lie a multiple of 4 KiB apart fall into the same sets of a CPU's cache. Whole lines
// of 128 bytes keep a GPU's loads aligned.
Matrix shaped(Type type, Index rows, Index columns, bool transposed = false) {
  if (transposed) return shaped(type, columns, rows).transpose();
  const Index element_bytes = bits(type) / 8;
  const bool aliased = element_bytes >= 4 && rows * element_bytes % 1024 == 0;
  return {.type = type,
          .rows = rows,
          .columns = columns,
          .stride = rows + (aliased ? 128 / element_bytes : 0)};
}

// A, B, C and the scratch space, with no memory yet.
std::array<Matrix, 4> shapes_of(const Task& task, const Backend& backend) {
  const Type type = *task.call.type;
  const Index m = task.call.m;
  const Index n = task.call.n;
  const Index k = task.call.k;
  const auto spare = [&](Index order, Index columns) {
    return Matrix{.type = type, .columns = 1, .stride = scratch_elements(order, columns)};
  };
  switch (task.call.routine) {
    case Routine::gemm:
      return {shaped(type, m, k, task.transpose_a), shaped(type, k, n, task.transpose_b),
              shaped(backend.result_type(type), m, n)};
    case Routine::symm:
      return {shaped(type, m, m), shaped(type, m, n), shaped(type, m, n), spare(m, 0)};
    case Routine::syrk:
      return {shaped(type, n, k), Matrix{}, shaped(type, n, n), spare(n, 0)};
    case Routine::syr2k:
      return {shaped(type, n, k), shaped(type, n, k), shaped(type, n, n), spare(n, 0)};
    case Routine::trmm:
    case Routine::trsm:
      return {shaped(type, m, m), shaped(type, m, n), Matrix{}, spare(m, n)};
    default:
      return {shaped(type, n, n), shaped(type, n, 1)};
  }
}

double bytes_of(const Matrix& matrix) {
  const double bytes = static_cast<double>(matrix.stride) * static_cast<double>(matrix.columns) *
                       bits(matrix.type) / 8;
  return std::ceil(bytes / alignment_bytes) * alignment_bytes;
}

}  // namespace

Task make_task(Routine routine, Type type, Index m, Index n, Index k) {
  const bool has_n = routine == Routine::gemm || routine == Routine::symm ||
                     routine == Routine::trmm || routine == Routine::trsm;
  // The tensor cores read this layout directly, and their narrowest types take no other.
  return {.call = {.routine = routine, .type = type, .m = m, .n = has_n ? n : m, .k = k},
          .transpose_a = routine == Routine::gemm && is_narrow(type)};
}

double Workbench::bytes_needed(const Task& task) const {
  double bytes = 0;
  for (const Matrix& matrix : shapes_of(task, *backend_)) bytes += bytes_of(matrix);
  return bytes;
}

double Workbench::bytes_available() const {
  return usable_memory_share * static_cast<double>(backend_->free_bytes() + bytes_);
}

std::shared_ptr<std::byte> Workbench::memory_for(const Task& task) {
  const double needed = bytes_needed(task);
  if (const double available = bytes_available(); needed > available) {
    throw Unavailable(fmt::format("its matrices take {}, and {} can be had", format_bytes(needed),
                                  format_bytes(available)));
  }
  if (needed > static_cast<double>(bytes_) || memory_.use_count() > 1) {
    memory_.reset();
    bytes_ = 0;
    memory_ = backend_->allocate(static_cast<std::size_t>(needed));
    bytes_ = static_cast<std::size_t>(needed);
  }
  return memory_;
}

Problem::Problem(Workbench& bench, const Task& given)
    : backend(bench.backend()), task(given), memory_(bench.memory_for(given)) {
  const std::array<Matrix, 4> shapes = shapes_of(task, backend);
  const std::array places{&a, &b, &c, &scratch};
  std::byte* next = memory_.get();
  for (std::size_t i = 0; i < places.size(); ++i) {
    *places.at(i) = shapes.at(i);
    places.at(i)->data = next;
    next += static_cast<std::size_t>(bytes_of(shapes.at(i)));
  }
  load(false);
}

Fill Problem::values(std::uint64_t seed) const {
  return {.seed = seed,
          .scale = a.type == Type::int8 ? 127.0 : 1.0,
          .column_mask = mostly_zero_ ? 31 : 0};
}

// A random triangle's condition number grows exponentially with its order. Scaled like this, the
// random part has a norm of about 1, so the diagonal keeps the condition number below 3.
Fill Problem::values_of_a() const {
  const Routine routine = task.call.routine;
  Fill fill = values(0);
  if (routine == Routine::trmm || routine == Routine::trsm ||
      (routine == Routine::getrf && (!task.pivoting || mostly_zero_))) {
    fill.scale = 1 / std::sqrt(static_cast<double>(a.rows));
    fill.diagonal = 2.5;
  }
  return fill;
}

void Problem::load(bool mostly_zero) {
  mostly_zero_ = mostly_zero;
  backend.fill(values_of_a(), a);
  if (b.rows > 0) backend.fill(values(1), b);
}

void Problem::reset() const {
  const Routine routine = task.call.routine;
  if (c.rows > 0) {
    backend.fill({.seed = 2}, c);
    return;
  }
  if (routine == Routine::getrf || routine == Routine::hpl) backend.fill(values_of_a(), a);
  backend.fill(values(1), b);
}

double Problem::time(const Method& method, std::uint64_t calls) const {
  throw_if_interrupted();
  double seconds = 0;
  if (task.call.routine == Routine::gemm) {
    // It reads nothing that it writes, so its calls can follow each other.
    if (short_calls_) backend.lead_in(method.run);
    seconds = backend.time([&] {
      for (std::uint64_t call = 0; call < calls; ++call) method.run();
    });
    short_calls_ = seconds < short_call_seconds * static_cast<double>(calls);
    return seconds;
  }
  for (std::uint64_t call = 0; call < calls; ++call) {
    reset();
    seconds += backend.time(method.run);
  }
  return seconds;
}

std::vector<Method> Problem::library_methods() const {
  const Routine routine = task.call.routine;
  if (routine == Routine::gemm) return backend.products(a, b, c);
  const auto run = [this, routine] {
    if (routine == Routine::getrf || routine == Routine::hpl) {
      backend.getrf(a, task.pivoting);
      if (routine == Routine::hpl) backend.getrs(a, b);
    } else {
      call_library(backend, routine, {a, b, c});
    }
  };
  return {{"", run}};
}

}  // namespace peakbench::blas
