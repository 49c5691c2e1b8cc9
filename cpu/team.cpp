#include "cpu/team.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "core/errors.h"
#include "cpu/isa.h"

namespace peakbench::cpu {
namespace {

using Clock = std::chrono::steady_clock;
constexpr Clock::time_point never = Clock::time_point::max();

// A long wait means that the other thread has lost its CPU, perhaps to this one.
void spin_until(const auto& done) {
  constexpr int spins_before_yield = 1 << 16;
  for (int spins = 0; !done(); ++spins) {
    relax();
    if (spins == spins_before_yield) {
      std::this_thread::yield();
      spins = 0;
    }
  }
}

}  // namespace

Team::Team(const Topology& topology, std::vector<int> cpus)
    : topology_(topology),
      cpus_(std::move(cpus)),
      callers_binding_(topology.binding()),
      errors_(cpus_.size()) {
  try {
    for (std::size_t member = 1; member < cpus_.size(); ++member) {
      // The threads sleep until all are bound, so that none spins on another's CPU.
      threads_.emplace_back([this, member] {
        round_.wait(0);
        serve(member);
      });
      topology_.bind(threads_.back().native_handle(), {cpus_[member]});
    }
    topology_.bind(pthread_self(), {cpus_.front()});
  } catch (const std::runtime_error& error) {
    dismiss();
    throw Unavailable(fmt::format("cannot start {} bound threads: {}", cpus_.size(), error.what()));
  }
}

Team::~Team() { dismiss(); }

void Team::dismiss() noexcept {
  job_ = nullptr;
  if (round_++ == 0) round_.notify_all();
  threads_.clear();
  try {
    topology_.bind(pthread_self(), callers_binding_);
  } catch (const std::exception&) {
    // The cpuset has shrunk, and the kernel has already moved the thread into what is left.
    callers_binding_.clear();
  }
}

void Team::serve(std::size_t member) {
  for (std::size_t seen = 0;; ++seen) {
    spin_until([&] { return round_ != seen; });
    if (job_ == nullptr) return;
    perform(member);
  }
}

void Team::perform(std::size_t member) {
  discard_fetched_code();
  try {
    (*job_)(member);
  } catch (...) {
    errors_[member] = std::current_exception();
  }
  ++finished_;
}

void Team::run(const std::function<void(std::size_t)>& job) {
  job_ = &job;
  arrived_ = 0;
  start_ = never;
  finished_ = 0;
  if (round_++ == 0) round_.notify_all();
  perform(0);
  spin_until([&] { return finished_ == cpus_.size(); });
  for (std::exception_ptr& error : errors_) {
    if (error) std::rethrow_exception(std::exchange(error, nullptr));
  }
}

void Team::start_together(const std::function<void()>& meanwhile) {
  if (cpus_.size() == 1) return;
  // News takes up to a microsecond to reach every core, so the last to arrive names a later time.
  if (++arrived_ == cpus_.size()) start_ = Clock::now() + std::chrono::microseconds(2);
  Clock::time_point now = Clock::now();
  spin_until([&] {
    meanwhile();
    const Clock::time_point before = std::exchange(now, Clock::now());
    return now + (now - before) >= start_.load();
  });
  for (const Clock::time_point start = start_; Clock::now() < start;) {
  }
}

}  // namespace peakbench::cpu
