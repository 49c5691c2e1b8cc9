#include "cpu/blas/crew.h"

#include <fmt/format.h>
#include <sched.h>

#include <utility>

#include "core/errors.h"

namespace peakbench::cpu {
namespace {

thread_local bool in_job = false;

}  // namespace

Crew::Crew(const Topology& topology, const std::set<int>& cpus) : cpus_(cpus) {
  try {
    for (const int cpu : cpus) {
      threads_.emplace_back([this, cpu] { serve(cpu); });
      topology.bind(threads_.back().native_handle(), {cpu});
    }
  } catch (const std::runtime_error& error) {
    dismiss();
    throw Unavailable(fmt::format("cannot start a thread for each core: {}", error.what()));
  }
}

Crew::~Crew() { dismiss(); }

void Crew::dismiss() noexcept {
  work_ = nullptr;
  ++round_;
  round_.notify_all();
  threads_.clear();
}

void Crew::run(std::int64_t pieces, const std::function<void(std::int64_t)>& work) {
  if (pieces == 1 || in_job) {
    for (std::int64_t piece = 0; piece < pieces; ++piece) work(piece);
    return;
  }
  work_ = &work;
  pieces_ = pieces;
  callers_cpu_ = sched_getcpu();
  next_ = 0;
  busy_ = size();
  ++round_;
  round_.notify_all();
  if (cpus_.contains(callers_cpu_)) take_pieces();
  for (int left = busy_; left > 0; left = busy_) busy_.wait(left);
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void Crew::serve(int cpu) {
  for (unsigned round = 0;; ++round) {
    round_.wait(round);
    if (work_ == nullptr) return;
    if (cpu != callers_cpu_) take_pieces();
    if (--busy_ == 0) busy_.notify_one();
  }
}

void Crew::take_pieces() {
  in_job = true;
  try {
    for (std::int64_t piece = next_++; piece < pieces_; piece = next_++) (*work_)(piece);
  } catch (...) {
    next_ = pieces_;
    const std::scoped_lock lock(error_mutex_);
    if (!error_) error_ = std::current_exception();
  }
  in_job = false;
}

}  // namespace peakbench::cpu
