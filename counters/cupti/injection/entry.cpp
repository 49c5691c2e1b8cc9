// The driver's way into the library, and its callbacks turned into an Observer's events.
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "counters/cupti/api.h"
#include "counters/cupti/injection/driver_calls.h"
#include "counters/cupti/injection/observer.h"

namespace peakbench::counters::cupti {
namespace {

struct Injection {
  InjectionSettings settings = InjectionSettings::from_environment();
  LogFile log{settings.folder};
  pid_t process = getpid();
  std::unique_ptr<Observer> observer;
  std::atomic<bool> finished = false;
};

// It is never destroyed, because callbacks come until the process's last moment.
Injection& injection() {
  static Injection& only = *std::make_unique<Injection>().release();
  return only;
}

// Above zero within a watched call, and within our own code.
int& depth() {
  thread_local int calls = 0;
  return calls;
}

bool on_our_gpu() {
  CUdevice device = 0;
  CUuuid uuid{};
  return DRIVER_FUNCTION(cuCtxGetDevice)(&device) == CUDA_SUCCESS &&
         DRIVER_FUNCTION(cuDeviceGetUuid_v2)(&uuid, device) == CUDA_SUCCESS &&
         spells_uuid(injection().settings.gpu_uuid, uuid.bytes);
}

// A stream that cannot be asked will refuse the launch too.
bool runs_now(CUstream stream) {
  CUstreamCaptureStatus status{};
  return DRIVER_FUNCTION(cuStreamIsCapturing)(stream, &status) == CUDA_SUCCESS &&
         status == CU_STREAM_CAPTURE_STATUS_NONE;
}

void on_launch(const LaunchCall& call, const CUpti_CallbackData& data) {
  Injection& self = injection();
  const char* symbol = call.graph || data.symbolName == nullptr ? "(unnamed)" : data.symbolName;
  const Launch launch{data.context, call.graph ? graph_kernels : symbol,
                      call.function(data.functionParams)};
  thread_local bool observed = false;
  if (data.callbackSite == CUPTI_API_EXIT) {
    const bool succeeded = *static_cast<const CUresult*>(data.functionReturnValue) == CUDA_SUCCESS;
    if (std::exchange(observed, false)) self.observer->after(launch, succeeded);
  } else if (!runs_now(call.stream(data.functionParams))) {
    return;
  } else if (!on_our_gpu()) {
    self.log.add(Seen::other_gpus, "");
  } else if (self.finished) {
    self.log.add(Seen::miss, "they came from the program's exit handlers");
    self.log.save();
  } else {
    observed = true;
    self.observer->before(launch);
  }
}

void on_call(CUpti_CallbackId id, const CUpti_CallbackData& data) {
  const bool entering = data.callbackSite == CUPTI_API_ENTER;
  if (entering) ++depth();
  if (depth() == 1) {
    const auto calls = launch_calls();
    if (const auto call = std::ranges::find(calls, id, &LaunchCall::id); call != calls.end()) {
      on_launch(*call, data);
    } else if (std::ranges::contains(instantiating_calls(), id)) {
      if (entering && !injection().finished && on_our_gpu())
        injection().observer->instantiating(data.context);
    } else if (!entering && !injection().finished) {
      injection().observer->waited();
    }
  }
  if (!entering) --depth();
}

void on_callback(void* /*ours*/, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                 const void* data) {
  if (domain == CUPTI_CB_DOMAIN_DRIVER_API) {
    on_call(id, *static_cast<const CUpti_CallbackData*>(data));
    return;
  }
  if (++depth() == 1 && !injection().finished) {
    injection().observer->destroying(static_cast<const CUpti_ResourceData*>(data)->context);
  }
  --depth();
}

void finish() {
  Injection& self = injection();
  if (self.process != getpid() || self.finished.exchange(true)) return;
  ++depth();
  if (self.observer) self.observer->finish();
  --depth();
  self.log.add(Seen::end, "");
  self.log.save();
}

void subscribe(Injection& self) {
  CUpti_SubscriberHandle handle = nullptr;
  CUPTI_REQUIRE(cuptiSubscribe, &handle, on_callback, nullptr);
  self.observer = self.settings.mode == Mode::trace ? make_tracer(self.log)
                                                    : make_launch_counter(self.settings, self.log);
  for (const LaunchCall& call : launch_calls()) {
    CUPTI_REQUIRE(cuptiEnableCallback, 1, handle, CUPTI_CB_DOMAIN_DRIVER_API, call.id);
  }
  for (const auto calls : {instantiating_calls(), waiting_calls()}) {
    for (const CUpti_CallbackId id : calls) {
      CUPTI_REQUIRE(cuptiEnableCallback, 1, handle, CUPTI_CB_DOMAIN_DRIVER_API, id);
    }
  }
  CUPTI_REQUIRE(cuptiEnableCallback, 1, handle, CUPTI_CB_DOMAIN_RESOURCE,
                CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING);
}

void start() {
  Injection& self = injection();
  self.log.add(Seen::start, "");
  try {
    subscribe(self);
  } catch (const std::exception& error) {
    self.log.add(Seen::miss, error.what(), {});
  }
  self.log.save();
  finish_at_exit();
}

}  // namespace

Idle::Idle(CUcontext context) {
  DRIVER_FUNCTION(cuCtxPushCurrent_v2)(context);
  DRIVER_FUNCTION(cuCtxSynchronize)();
}

Idle::~Idle() {
  CUcontext context = nullptr;
  DRIVER_FUNCTION(cuCtxPopCurrent_v2)(&context);
}

void ignore_this_thread() { ++depth(); }

void finish_at_exit() { static_cast<void>(std::atexit(finish)); }

}  // namespace peakbench::counters::cupti

// NOLINTNEXTLINE(readability-identifier-naming): the driver looks for this name.
extern "C" int InitializeInjection() {
  try {
    peakbench::counters::cupti::start();
  } catch (const std::exception& error) {
    static_cast<void>(
        std::fprintf(stderr, "peakbench: this process is not counted: %s\n", error.what()));
  }
  return 1;
}
