// What the injection library does about the launches of one process.
#pragma once

#include <cuda.h>

#include <memory>
#include <string_view>

#include "counters/cupti/injection/log_file.h"
#include "counters/cupti/injection_settings.h"

namespace peakbench::counters::cupti {

// A launch on the GPU in question that runs now, and is not being captured into a graph.
struct Launch {
  CUcontext context = nullptr;
  std::string_view kernel;        // graph_kernels for a graph
  CUfunction function = nullptr;  // null for a graph
};

// Any thread may call these. None throws: what goes wrong is logged.
class Observer {
 public:
  virtual ~Observer() = default;

  // A graph is about to be made ready for launching.
  virtual void instantiating(CUcontext /*context*/) {}

  // These two come in pairs, on one thread.
  virtual void before(const Launch& launch) = 0;
  virtual void after(const Launch& launch, bool succeeded) = 0;

  // The program has waited for the GPU, and may now end without warning.
  virtual void waited() = 0;

  virtual void destroying(CUcontext context) = 0;
  virtual void finish() = 0;
};

// These throw Unavailable.
std::unique_ptr<Observer> make_tracer(LogFile& log);
std::unique_ptr<Observer> make_launch_counter(const InjectionSettings& settings, LogFile& log);

// Has a context be the thread's current one, and waits for its work.
class Idle {
 public:
  explicit Idle(CUcontext context);
  ~Idle();
  Idle(const Idle&) = delete;
  Idle& operator=(const Idle&) = delete;
};

// Stops the callbacks of this thread, whose CUDA calls are then all our own.
void ignore_this_thread();

// Has finish() run before the exit handlers of whatever has been started so far.
void finish_at_exit();

}  // namespace peakbench::counters::cupti
