// The PAPI library, opened at run time, and its sets of events.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace peakbench::counters::papi {

// Starts the library, once, and gives its release, such as "7.2". Throws Unavailable.
std::string version();

// Events that count the calling thread's user code together, never multiplexed.
class EventSet {
 public:
  EventSet();  // throws Unavailable

  // Counts another process instead, with every thread and child that it starts from now on.
  explicit EventSet(pid_t process);

  ~EventSet();
  EventSet(const EventSet&) = delete;
  EventSet& operator=(const EventSet&) = delete;

  // False if PAPI or the CPU lacks the event, or if no counter is left for it.
  bool add(const std::string& event);

  // These throw Unavailable. The counts are in the order in which the events were added.
  void start() const;
  [[nodiscard]] std::vector<long long> stop() const;
  std::vector<long long> count(const std::function<void()>& body) const;

 private:
  int handle_ = -1;  // PAPI_NULL
  std::size_t size_ = 0;
};

}  // namespace peakbench::counters::papi
