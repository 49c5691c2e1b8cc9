#include "suites/blas/search.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <limits>
#include <thread>

#include "suites/blas/recast.h"

namespace peakbench::blas {
namespace {

using specs::Routine;

constexpr double product_seconds = 0.05;
constexpr double telling_seconds = 0.003;  // a shorter product is too small to show the rate
constexpr double long_call_seconds = 0.25;
constexpr double longest_pause_seconds = 0.04;
constexpr Index least_order = 128;
constexpr Index largest_gemm_order = 8192;  // which fills any device
constexpr double memory_share = 0.25;

Task cube(Type type, Index order) { return make_task(Routine::gemm, type, order, order, order); }

// A first call also loads code and wakes threads, which matters unless the call is long.
double best_rate(const Problem& problem, const Method& method) {
  double seconds = problem.time(method);
  if (seconds < long_call_seconds) {
    // gemm's candidates differ by less than a power limit takes from those that come later.
    if (problem.task.call.routine == Routine::gemm) {
      std::this_thread::sleep_for(
          std::chrono::duration<double>(std::min(8 * seconds, longest_pause_seconds)));
    }
    seconds = std::min(seconds, problem.time(method));
  }
  return problem.task.flops() / seconds;
}

double first_method_rate(Workbench& bench, const Task& task) {
  const Problem problem(bench, task);
  return best_rate(problem, problem.library_methods().front());
}

// Keeps the fastest of the candidates that it is offered.
template <class Candidate>
struct Fastest {
  std::function<double(const Candidate&)> rate_of;
  Candidate best{};
  double best_rate = 0;

  void offer(const Candidate& candidate) {
    const double rate = rate_of(candidate);
    if (rate <= best_rate) return;
    best = candidate;
    best_rate = rate;
  }
};

}  // namespace

Index find_order(Workbench& bench, Type type) {
  const double element_bytes = bits(bench.backend().result_type(type)) / 8.0;
  const double fitting = std::sqrt(memory_share * bench.bytes_available() / (3 * element_bytes));
  double rate = 0;
  for (Index order = least_order; static_cast<double>(order) <= fitting; order *= 2) {
    const Task task = cube(type, order);
    rate = std::max(rate, first_method_rate(bench, task));
    if (task.flops() / rate >= telling_seconds) break;
  }
  const double order = std::min(fitting, std::cbrt(rate * product_seconds / 2));
  const auto whole = static_cast<std::uint64_t>(std::max<double>(order, least_order));
  const std::uint64_t quarter = std::bit_floor(whole) / 4;
  return static_cast<Index>(whole / quarter * quarter);
}

std::vector<Task> gemm_shapes(Type type, Index order, int units) {
  const Index full = std::min(order, largest_gemm_order);
  const Index half = full / 2;
  // With so many rows the tiles fill every SM or core in the last wave too.
  const Index step = 32L * units;
  const auto even = [step](Index rows) {
    return step > 2 * rows ? rows : (rows + step / 2) / step * step;
  };
  const auto shape = [type](Index m, Index n, Index k) {
    return make_task(Routine::gemm, type, m, n, k);
  };
  return {shape(full, full, full), shape(even(full), full, half), shape(even(half), full, full),
          shape(even(half), half, full), shape(even(half), half, 2 * full)};
}

Task fastest_gemm(Workbench& bench, const std::vector<Task>& shapes) {
  const bool one_layout = shapes.front().transpose_a;
  if (shapes.size() == 1 && one_layout) return shapes.front();
  Fastest<Task> search{[&](const Task& task) { return first_method_rate(bench, task); }};
  for (const Task& shape : shapes) search.offer(shape);
  if (one_layout) return search.best;
  const specs::Call call = search.best.call;
  search.offer({.call = call, .transpose_a = true});
  search.offer({.call = call, .transpose_b = true});
  return search.best;
}

Method fastest_library_method(const Problem& problem) {
  const std::vector<Method> methods = problem.library_methods();
  if (methods.size() == 1) return methods.front();
  Fastest<Method> search{[&](const Method& method) { return best_rate(problem, method); }};
  for (const Method& method : methods) search.offer(method);
  return search.best;
}

Method fastest_recasting(const Problem& problem) {
  const auto method_of = [&problem](const Variant& variant) {
    return Method{variant.words(), [&problem, variant] {
                    recast(problem.backend, problem.task.call.routine,
                           {problem.a, problem.b, problem.c}, variant, problem.scratch);
                  }};
  };
  Fastest<Variant> search{
      [&](const Variant& variant) { return best_rate(problem, method_of(variant)); }};
  const Index usual = usual_block(problem.a.rows);
  search.offer({Cut::halves, usual, true});
  search.offer({Cut::halves, 2 * usual, false});
  const Routine routine = problem.task.call.routine;
  if (routine == Routine::trmm || routine == Routine::trsm)
    search.offer({Cut::halves, usual, true, true});
  // These two waste no work on the diagonal, however large its blocks.
  if (routine == Routine::symm || routine == Routine::syr2k)
    search.offer({Cut::halves, 4 * usual, true});
  Variant next = search.best;
  const Index tried = next.block;
  for (const Index block : {usual / 2, usual, 2 * usual}) {
    next.block = block;
    if (block != tried && block >= inverted_order && 2 * block >= tried) search.offer(next);
  }
  next = search.best;
  for (const Cut cut : {Cut::columns, Cut::rows}) {
    next.cut = cut;
    search.offer(next);
  }
  return method_of(search.best);
}

// The two take turns, so that a spell of other work slows both.
OnZeros compare_on_zeros(Problem& problem, const Method& method) {
  double dense_seconds = std::numeric_limits<double>::infinity();
  double zero_seconds = dense_seconds;
  for (int round = 0; round < 4; ++round) {
    problem.load(false);
    dense_seconds = std::min(dense_seconds, problem.time(method));
    problem.load(true);
    zero_seconds = std::min(zero_seconds, problem.time(method));
    if (dense_seconds > long_call_seconds) break;
  }
  return {problem.task.flops() / zero_seconds, dense_seconds / zero_seconds};
}

}  // namespace peakbench::blas
