// Logs each launch, and the time that its kernels took while they ran freely.
#include <cupti.h>
#include <fmt/format.h>

#include <map>
#include <mutex>

#include "counters/cupti/api.h"
#include "counters/cupti/busy_time.h"
#include "counters/cupti/injection/observer.h"

namespace peakbench::counters::cupti {
namespace {

constexpr std::size_t buffer_words = 1U << 17U;  // of 8 bytes, the alignment of a record
constexpr std::size_t graph_launches_remembered = 1024;
constexpr double seconds_per_tick = 1e-9;

// Later releases of the record only add fields at its end.
using KernelRecord = CUpti_ActivityKernel9;

class Tracer : public Observer {
 public:
  explicit Tracer(LogFile& log) : log_(&log) {
    // The callbacks carry no pointer of ours.
    static Tracer* const only = this;
    const auto lend = [](std::uint8_t** buffer, std::size_t* size, std::size_t* most_records) {
      *buffer =
          reinterpret_cast<std::uint8_t*>(std::allocator<std::uint64_t>().allocate(buffer_words));
      *size = buffer_words * sizeof(std::uint64_t);
      *most_records = 0;
    };
    const auto take_back = [](CUcontext, std::uint32_t, std::uint8_t* buffer, std::size_t,
                              std::size_t used) {
      only->read(buffer, used);
      std::allocator<std::uint64_t>().deallocate(reinterpret_cast<std::uint64_t*>(buffer),
                                                 buffer_words);
    };
    CUPTI_REQUIRE(cuptiActivityRegisterCallbacks, lend, take_back);
    CUPTI_REQUIRE(cuptiActivityEnable, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
  }

  void before(const Launch& launch) override {
    std::uint32_t id = 0;
    CUPTI_FUNCTION(cuptiGetContextId)(launch.context, &id);
    const std::scoped_lock lock(mutex_);
    if (contexts_.empty()) finish_at_exit();
    contexts_[id] = launch.context;
  }

  void after(const Launch& launch, bool succeeded) override {
    if (succeeded) log_->add(Seen::launch, launch.kernel);
  }

  void waited() override {
    CUPTI_FUNCTION(cuptiActivityFlushAll)(0);
    log_->save();
  }

  void destroying(CUcontext context) override {
    const std::scoped_lock lock(mutex_);
    for (auto& [id, known] : contexts_) {
      if (known == context) known = nullptr;
    }
  }

  void finish() override {
    std::unique_lock lock(mutex_);
    const auto contexts = contexts_;
    lock.unlock();
    for (const auto& [id, context] : contexts) {
      if (context != nullptr) Idle{context};
    }
    CUPTI_FUNCTION(cuptiActivityFlushAll)(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  }

 private:
  void read(std::uint8_t* buffer, std::size_t used) {
    const std::scoped_lock lock(mutex_);
    const auto next = CUPTI_FUNCTION(cuptiActivityGetNextRecord);
    for (CUpti_Activity* record = nullptr; next(buffer, used, &record) == CUPTI_SUCCESS;) {
      if (record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) continue;
      const auto& kernel = *reinterpret_cast<const KernelRecord*>(record);
      if (contexts_.contains(kernel.contextId) && kernel.start != 0 && kernel.end >= kernel.start) {
        add(kernel);
      }
    }
  }

  void add(const KernelRecord& kernel) {
    const auto seconds = [](std::uint64_t ticks) {
      return static_cast<double>(ticks) * seconds_per_tick;
    };
    log_->add(
        Seen::execution, kernel.graphId != 0 ? graph_kernels : kernel.name,
        {1, {seconds(kernel.end - kernel.start), seconds(busy_.add(kernel.start, kernel.end))}});
    if (kernel.graphId == 0) return;
    if (kernel.clusterX * kernel.clusterY * kernel.clusterZ > 1) log_->add(Seen::cluster, "");
    // A graph's kernels come one by one, and each moves its launch to the next size.
    std::size_t& size = graph_sizes_[kernel.correlationId];
    if (size > 0) log_->add(Seen::graph, fmt::to_string(size), {.count = -1});
    log_->add(Seen::graph, fmt::to_string(++size));
    if (graph_sizes_.size() > graph_launches_remembered) graph_sizes_.erase(graph_sizes_.begin());
  }

  LogFile* log_;
  std::mutex mutex_;
  std::map<std::uint32_t, CUcontext> contexts_;  // on our GPU, by id; null once destroyed
  std::map<std::uint32_t, std::size_t> graph_sizes_;
  BusyTime busy_;
};

}  // namespace

std::unique_ptr<Observer> make_tracer(LogFile& log) { return std::make_unique<Tracer>(log); }

}  // namespace peakbench::counters::cupti
