#include "counters/cupti/range_profiler.h"

#include <cupti_range_profiler.h>
#include <fmt/format.h>

#include <memory>

#include "core/errors.h"
#include "counters/cupti/api.h"

namespace peakbench::counters::cupti {
namespace {

using Profiler = CUpti_RangeProfiler_Object;
using Guard = std::unique_ptr<Profiler, void (*)(Profiler*)>;

CUcontext current_context() {
  static const Library driver{"libcuda.so.1"};
  CUcontext context = nullptr;
  driver.function<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent")(&context);
  return context;
}

Guard enable() {
  auto on = CUPTI_PARAMS(CUpti_RangeProfiler_Enable_Params, .ctx = current_context());
  CUPTI_CALL(cuptiRangeProfilerEnable, on);
  return {on.pRangeProfilerObject, [](Profiler* profiler) {
            auto off =
                CUPTI_PARAMS(CUpti_RangeProfiler_Disable_Params, .pRangeProfilerObject = profiler);
            CUPTI_FUNCTION(cuptiRangeProfilerDisable)(&off);
          }};
}

// Sizes `data`, and has the profiler fill it with one range for each launch.
void configure(Profiler* profiler, const MetricSet& metrics, std::size_t ranges,
               std::vector<std::uint8_t>& data) {
  std::vector<const char*> names = metrics.metric_names();
  auto size = CUPTI_PARAMS(CUpti_RangeProfiler_GetCounterDataSize_Params,
                           .pRangeProfilerObject = profiler, .pMetricNames = names.data(),
                           .numMetrics = names.size(), .maxNumOfRanges = ranges,
                           .maxNumRangeTreeNodes = static_cast<std::uint32_t>(ranges));
  CUPTI_CALL(cuptiRangeProfilerGetCounterDataSize, size);
  data.resize(size.counterDataSize);
  auto clear = CUPTI_PARAMS(CUpti_RangeProfiler_CounterDataImage_Initialize_Params,
                            .pRangeProfilerObject = profiler, .counterDataSize = data.size(),
                            .pCounterData = data.data());
  CUPTI_CALL(cuptiRangeProfilerCounterDataImageInitialize, clear);

  auto config = CUPTI_PARAMS(
      CUpti_RangeProfiler_SetConfig_Params, .pRangeProfilerObject = profiler,
      .configSize = metrics.configuration().size(), .pConfig = metrics.configuration().data(),
      .counterDataImageSize = data.size(), .pCounterDataImage = data.data(),
      .range = CUPTI_AutoRange, .replayMode = CUPTI_KernelReplay, .maxRangesPerPass = ranges,
      .numNestingLevels = 1, .minNestingLevel = 1, .targetNestingLevel = 1);
  CUPTI_CALL(cuptiRangeProfilerSetConfig, config);
}

void collect(Profiler* profiler, const std::function<void()>& body) {
  auto start = CUPTI_PARAMS(CUpti_RangeProfiler_Start_Params, .pRangeProfilerObject = profiler);
  auto stop = CUPTI_PARAMS(CUpti_RangeProfiler_Stop_Params, .pRangeProfilerObject = profiler);
  CUPTI_CALL(cuptiRangeProfilerStart, start);
  try {
    body();
  } catch (...) {
    CUPTI_FUNCTION(cuptiRangeProfilerStop)(&stop);
    throw;
  }
  CUPTI_CALL(cuptiRangeProfilerStop, stop);
}

}  // namespace

std::vector<std::vector<double>> profile_launches(const MetricSet& metrics,
                                                  std::size_t max_launches,
                                                  const std::function<void()>& body) {
  std::vector<std::uint8_t> data;
  // CUPTI 13.0 crashes if one profiler is configured again and again, so each call has its own.
  const Guard profiler = enable();
  configure(profiler.get(), metrics, max_launches, data);
  collect(profiler.get(), body);

  auto decode =
      CUPTI_PARAMS(CUpti_RangeProfiler_DecodeData_Params, .pRangeProfilerObject = profiler.get());
  CUPTI_CALL(cuptiRangeProfilerDecodeData, decode);
  if (decode.numOfRangeDropped > 0) {
    throw Unavailable(fmt::format("CUPTI dropped {} launches", decode.numOfRangeDropped));
  }
  auto info = CUPTI_PARAMS(CUpti_RangeProfiler_GetCounterDataInfo_Params,
                           .pCounterDataImage = data.data(), .counterDataImageSize = data.size());
  CUPTI_CALL(cuptiRangeProfilerGetCounterDataInfo, info);

  std::vector<std::vector<double>> launches;
  launches.reserve(info.numTotalRanges);
  for (std::size_t range = 0; range < info.numTotalRanges; ++range) {
    launches.push_back(metrics.evaluate(data, range));
  }
  return launches;
}

}  // namespace peakbench::counters::cupti
