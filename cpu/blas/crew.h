// Threads bound one to a CPU, which sleep between jobs and so leave the cores to a library's own.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "cpu/topology.h"

namespace peakbench::cpu {

class Crew {
 public:
  // Throws Unavailable if a thread cannot be made or bound.
  Crew(const Topology& topology, const std::set<int>& cpus);
  ~Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  // Calls `work` once for each piece, handing them out in order to whichever thread is free. The
  // caller takes the place of the thread on its CPU. A piece does its own pieces itself. Rethrows
  // the first error.
  void run(std::int64_t pieces, const std::function<void(std::int64_t)>& work);

  [[nodiscard]] int size() const { return static_cast<int>(threads_.size()); }

 private:
  void serve(int cpu);
  void take_pieces();
  void dismiss() noexcept;

  std::set<int> cpus_;
  const std::function<void(std::int64_t)>* work_ = nullptr;  // none tells the threads to end
  std::int64_t pieces_ = 0;
  int callers_cpu_ = 0;
  std::atomic<std::int64_t> next_ = 0;
  std::atomic<unsigned> round_ = 0;
  std::atomic<int> busy_ = 0;
  std::mutex error_mutex_;
  std::exception_ptr error_;
  std::vector<std::jthread> threads_;
};

}  // namespace peakbench::cpu
