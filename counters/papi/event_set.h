// The PAPI library, opened at run time, and its sets of events.
#pragma once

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
  ~EventSet();
  EventSet(const EventSet&) = delete;
  EventSet& operator=(const EventSet&) = delete;

  // False if PAPI or the CPU lacks the event, or if no counter is left for it.
  bool add(const std::string& event);

  // Each event's count over `body`, in the order added. Throws Unavailable.
  std::vector<long long> count(const std::function<void()>& body) const;

 private:
  int handle_ = -1;  // PAPI_NULL
  std::size_t size_ = 0;
};

}  // namespace peakbench::counters::papi
