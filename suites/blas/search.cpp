#include "suites/blas/search.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <limits>
#include <thread>

#include "core/os/stopwatch.h"
#include "suites/blas/recast.h"

namespace peakbench::blas {
namespace {

using specs::Routine;

constexpr double product_seconds = 0.05;
constexpr double telling_seconds = 0.003;  // a shorter product is too small to show the rate
constexpr double long_call_seconds = 0.25;
constexpr double longest_pause_seconds = 0.04;
constexpr double search_seconds = 3;
constexpr Index narrow_strip = 128;  // too few columns to repay a core for packing all of A
constexpr Index least_order = 128;
constexpr double memory_share = 0.25;

// A first call also loads code and wakes threads, which matters unless the call is long. A method
// that starts below `hopeless_rate` gets no second call.
double best_rate(const Problem& problem, const Method& method, double hopeless_rate = 0) {
  double seconds = problem.time(method);
  if (seconds < long_call_seconds && problem.task.flops() / seconds > hopeless_rate) {
    // gemm's candidates differ by less than a power limit takes from those that come later.
    if (problem.task.call.routine == Routine::gemm) {
      std::this_thread::sleep_for(
          std::chrono::duration<double>(std::min(3 * seconds, longest_pause_seconds)));
    }
    seconds = std::min(seconds, problem.time(method));
  }
  return problem.task.flops() / seconds;
}

// The rate of the best of the library's likeliest methods.
double library_rate(Workbench& bench, const Task& task, std::size_t tried = 1) {
  const Problem problem(bench, task);
  std::vector<Method> methods = problem.library_methods();
  methods.resize(std::min(tried, methods.size()));
  double rate = 0;
  for (const Method& method : methods) rate = std::max(rate, best_rate(problem, method));
  return rate;
}

// Keeps the fastest of the candidates that it is offered while there is time.
template <class Candidate>
struct Fastest {
  std::function<double(const Candidate&)> rate_of;
  Candidate best{};
  double best_rate = 0;
  Stopwatch elapsed;

  // Returns whether it is the fastest so far.
  bool offer(const Candidate& candidate) {
    if (best_rate > 0 && elapsed.seconds() > search_seconds) return false;
    const double rate = rate_of(candidate);
    if (rate <= best_rate) return false;
    best = candidate;
    best_rate = rate;
    return true;
  }
};

// Each way to do the diagonal blocks and to share the work, at its likeliest block size.
void offer_families(const Problem& problem, Fastest<Variant>& search) {
  const Routine routine = problem.task.call.routine;
  const Index usual = usual_block(problem.a.rows);
  const Index lanes = problem.backend.lanes();
  const bool narrow = result_columns({problem.a, problem.b, problem.c}) < narrow_strip * lanes;
  // Where other work takes a core, each threaded call waits for time slices, and these make many.
  if (lanes == 1 || (narrow && !problem.backend.contended())) {
    // These two waste no work on the diagonal, however large its blocks.
    const bool wasteless = routine == Routine::symm || routine == Routine::syr2k;
    const Index batched = largest_block(problem.a.rows) / (wasteless ? 1 : 4);
    search.offer({.block = batched});
    search.offer({.block = 2 * usual, .diagonal_by_gemm = false});
    if (routine == Routine::trmm || routine == Routine::trsm)
      search.offer({.block = batched, .transposed_copy = true});
  }
  if (lanes > 1) {
    problem.backend.settle();
    search.offer({.block = usual, .diagonal_by_gemm = false, .strips = lanes});
    if (routine == Routine::trsm)
      search.offer({.block = std::max(usual / 2, inverted_order), .strips = lanes});
  }
}

// Smaller blocks, or else larger ones, for as long as they gain. The library's routine is left an
// eighth of the work at most.
void offer_blocks(Index order, Fastest<Variant>& search) {
  Variant next = search.best;
  const Index tried = next.block;
  next.block = tried / 2;
  while (next.block >= std::max(inverted_order, usual_block(order) / 4) && search.offer(next))
    next.block /= 2;
  if (search.best.block != tried) return;
  const Index largest = next.diagonal_by_gemm ? largest_block(order) : 2 * usual_block(order);
  next.block = 2 * tried;
  while (next.block <= largest && search.offer(next)) next.block *= 2;
}

}  // namespace

Index find_order(Workbench& bench, Type type) {
  const double element_bytes = bits(bench.backend().result_type(type)) / 8.0;
  const double fitting = std::sqrt(memory_share * bench.bytes_available() / (3 * element_bytes));
  double rate = 0;
  for (Index order = least_order; static_cast<double>(order) <= fitting; order *= 2) {
    const Task task = make_task(Routine::gemm, type, order, order, order);
    const double before = rate;
    rate = std::max(rate, library_rate(bench, task));
    // While the rate still leaps, the time goes on threads that wait for each other, not on work.
    const double seconds = task.flops() / rate;
    if (seconds >= (rate < 2 * before ? telling_seconds : long_call_seconds)) break;
  }
  const double order = std::min(fitting, std::cbrt(rate * product_seconds / 2));
  const auto whole = static_cast<std::uint64_t>(std::max<double>(order, least_order));
  const std::uint64_t quarter = std::bit_floor(whole) / 4;
  return static_cast<Index>(whole / quarter * quarter);
}

Task fastest_gemm(Workbench& bench, const std::vector<Task>& shapes) {
  const bool one_layout = shapes.front().transpose_a;
  if (shapes.size() == 1 && one_layout) return shapes.front();
  Fastest<Task> search{[&](const Task& task) { return library_rate(bench, task); }};
  for (const Task& shape : shapes) search.offer(shape);
  if (one_layout) return search.best;
  const specs::Call call = search.best.call;
  search.offer({.call = call, .transpose_a = true});
  search.offer({.call = call, .transpose_b = true});
  const Task stored = search.best;
  if (shapes.size() == 1 || (!stored.transpose_a && !stored.transpose_b)) return stored;
  // Another layout brings other algorithms, which may rank the shapes differently.
  search.rate_of = [&](const Task& task) { return library_rate(bench, task, 2); };
  for (const Task& shape : shapes) {
    search.offer(
        {.call = shape.call, .transpose_a = stored.transpose_a, .transpose_b = stored.transpose_b});
  }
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
  offer_families(problem, search);
  // The rest run on code and memory that are in use already.
  search.rate_of = [&](const Variant& variant) {
    const bool first_call_tells = problem.task.flops() > telling_seconds * search.best_rate;
    return best_rate(problem, method_of(variant), first_call_tells ? search.best_rate : 0);
  };
  offer_blocks(problem.a.rows, search);
  Variant next = search.best;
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
