// Threads bound one to a CPU, which start each job together.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <functional>
#include <set>
#include <thread>
#include <vector>

#include "cpu/topology.h"

namespace peakbench::cpu {

// The calling thread is member 0 for as long as the team lives. Between jobs the others spin, which
// keeps their cores awake, so a team should live no longer than its measurement.
class Team {
 public:
  // Throws Unavailable if a thread cannot be made or bound.
  Team(const Topology& topology, std::vector<int> cpus);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  // Runs job(member) on every member, and returns when all are done. It rethrows a member's error.
  void run(const std::function<void(std::size_t)>& job);

  // For a job: returns on all members at the same instant. A member that has to wait calls
  // `meanwhile` again and again, which should take under a microsecond.
  void start_together(const std::function<void()>& meanwhile);

  [[nodiscard]] const std::vector<int>& cpus() const { return cpus_; }

 private:
  void serve(std::size_t member);
  void perform(std::size_t member);
  void dismiss() noexcept;

  const Topology& topology_;
  std::vector<int> cpus_;
  std::set<int> callers_binding_;
  const std::function<void(std::size_t)>* job_ = nullptr;  // none tells the threads to end
  std::vector<std::exception_ptr> errors_;
  alignas(128) std::atomic<std::size_t> round_ = 0;
  alignas(128) std::atomic<std::size_t> arrived_ = 0;
  alignas(128) std::atomic<std::chrono::steady_clock::time_point> start_;
  alignas(128) std::atomic<std::size_t> finished_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace peakbench::cpu
