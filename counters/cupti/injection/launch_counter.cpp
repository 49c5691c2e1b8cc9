// Reads the counters around each launch.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "core/errors.h"
#include "core/os/stopwatch.h"
#include "counters/cupti/api.h"
#include "counters/cupti/injection/observer.h"
#include "counters/cupti/injection/turn.h"
#include "counters/cupti/range_profiler.h"

namespace peakbench::counters::cupti {
namespace {

using namespace std::chrono_literals;

// Reading the profiler out takes 20 ms, and making room in it 2 ms for each range.
constexpr std::size_t batch_launches = 128;

// Taking the counters costs 0.3 s, so a process keeps them for a while, unless it is idle.
constexpr double turn_seconds = 1;
constexpr auto idle_interval = 50ms;

MetricSet metrics_here(const std::vector<std::string>& counters) {
  CUdevice device = 0;
  DRIVER_FUNCTION(cuCtxGetDevice)(&device);
  return {current_chip(device), counters};
}

// The driver loads a kernel in its first launch, and may move hundreds of megabytes to do so. This
// query loads it too, and unlike cuFuncLoad it takes either kind of handle that a launch does.
void load(CUfunction function) {
  int blocks = 0;
  DRIVER_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, function, 1, 0);
}

// The counters, held for the current context.
struct Session {
  Session(const InjectionSettings& settings, CUcontext current)
      : context(current),
        turn(settings.folder.string() + ".lock"),
        profiler(metrics_here(settings.counters),
                 settings.mode == Mode::marked ? Ranges::marked : Ranges::replayed,
                 batch_launches + settings.graph_room) {
    profiler.start();
  }

  CUcontext context;
  Turn turn;
  RangeProfiler profiler;
  Stopwatch held;
};

class LaunchCounter : public Observer {
 public:
  LaunchCounter(InjectionSettings settings, LogFile& log)
      : settings_(std::move(settings)), log_(&log) {
    std::thread([this] { yield_when_idle(); }).detach();
  }

  // CUPTI replays only the graphs that were made while it was profiling.
  void instantiating(CUcontext context) override {
    const std::scoped_lock lock(mutex_);
    if (!marked()) open(context);
  }

  // The lock is held from here to after(), so that a range has one thread's launch.
  void before(const Launch& launch) override {
    mutex_.lock();
    open(launch.context);
    if (launch.function != nullptr) load(launch.function);
    if (session_ && marked()) guarded([&] { session_->profiler.push(); });
  }

  void after(const Launch& launch, bool succeeded) override {
    const std::scoped_lock lock(std::adopt_lock, mutex_);
    if (session_ && marked()) guarded([&] { session_->profiler.pop(); });
    if (succeeded || marked()) kernels_.emplace_back(succeeded ? launch.kernel : "");
    if (!session_ || batch_ends()) drain();
  }

  void waited() override {
    if (!settings_.eager) return;
    const std::scoped_lock lock(mutex_);
    drain();
    log_->save();
  }

  void destroying(CUcontext context) override {
    const std::scoped_lock lock(mutex_);
    if (session_ && session_->context == context) close();
  }

  void finish() override {
    const std::scoped_lock lock(mutex_);
    close();
  }

 private:
  [[nodiscard]] bool marked() const { return settings_.mode == Mode::marked; }

  // Replaying gives a graph a range for each of its kernels, so it must be last in its batch.
  [[nodiscard]] bool ends_in_replayed_graph() const {
    return !marked() && !kernels_.empty() && kernels_.back() == graph_kernels;
  }

  [[nodiscard]] bool batch_ends() const {
    return kernels_.size() == batch_launches || ends_in_replayed_graph();
  }

  [[nodiscard]] bool turn_is_over() const {
    return session_ && session_->held.seconds() > turn_seconds && session_->turn.awaited();
  }

  // After a failure nothing more is counted, and each launch is logged with the reason.
  void guarded(const std::function<void()>& step) {
    try {
      step();
    } catch (const std::exception& error) {
      failure_ = error.what();
      session_.reset();
    }
  }

  void open(CUcontext context) {
    used_ = true;
    if (session_ && (session_->context != context || turn_is_over())) close();
    if (session_ || failure_) return;
    guarded([&] { session_.emplace(settings_, context); });
    std::call_once(first_session_, finish_at_exit);
  }

  void drain() {
    if (kernels_.empty()) return;
    if (session_) {
      const Idle idle(session_->context);
      guarded([&] {
        const RangeValues ranges = session_->profiler.stop();
        session_->profiler.start();
        log_ranges(ranges);
      });
    }
    for (const std::string& kernel : kernels_) {
      if (failure_ && !kernel.empty()) log_->add(Seen::miss, *failure_);
    }
    kernels_.clear();
  }

  void log_ranges(const RangeValues& ranges) {
    const std::size_t single = kernels_.size() - (ends_in_replayed_graph() ? 1 : 0);
    if (ends_in_replayed_graph() ? ranges.size() < single : ranges.size() != single) {
      throw Unavailable(fmt::format("CUPTI saw {} of {} launches", ranges.size(), single));
    }
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      const std::string& kernel = kernels_.at(std::min(i, single));
      if (!kernel.empty()) log_->add(Seen::launch, kernel, {.values = ranges[i]});
    }
    for (const std::string& kernel : kernels_) {
      if (!kernel.empty()) log_->add(Seen::launch, kernel);
    }
    if (ends_in_replayed_graph()) log_->add(Seen::graph, fmt::to_string(ranges.size() - single));
  }

  void close() {
    if (!session_) return;
    const Idle idle(session_->context);
    drain();
    session_.reset();
  }

  // A parent may wait for the very child that waits for the counters.
  [[noreturn]] void yield_when_idle() {
    ignore_this_thread();
    while (true) {
      std::this_thread::sleep_for(idle_interval);
      const std::scoped_lock lock(mutex_);
      if (!std::exchange(used_, false) && session_ && session_->turn.awaited()) close();
    }
  }

  InjectionSettings settings_;
  LogFile* log_;
  std::mutex mutex_;
  std::optional<Session> session_;
  std::once_flag first_session_;
  std::vector<std::string> kernels_;  // launched since the profiler started; empty if that failed
  std::optional<std::string> failure_;
  bool used_ = false;
};

}  // namespace

std::unique_ptr<Observer> make_launch_counter(const InjectionSettings& settings, LogFile& log) {
  return std::make_unique<LaunchCounter>(settings, log);
}

}  // namespace peakbench::counters::cupti
