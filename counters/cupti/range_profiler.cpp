#include "counters/cupti/range_profiler.h"

#include <cupti_range_profiler.h>
#include <fmt/format.h>

#include "core/errors.h"
#include "counters/cupti/api.h"

namespace peakbench::counters::cupti {
namespace {

using Profiler = CUpti_RangeProfiler_Object;

std::shared_ptr<Profiler> enable() {
  auto on = CUPTI_PARAMS(CUpti_RangeProfiler_Enable_Params);
  DRIVER_FUNCTION(cuCtxGetCurrent)(&on.ctx);
  CUPTI_CALL(cuptiRangeProfilerEnable, on);
  return {on.pRangeProfilerObject, [](Profiler* profiler) {
            auto off =
                CUPTI_PARAMS(CUpti_RangeProfiler_Disable_Params, .pRangeProfilerObject = profiler);
            CUPTI_FUNCTION(cuptiRangeProfilerDisable)(&off);
          }};
}

}  // namespace

RangeProfiler::RangeProfiler(MetricSet metrics, Ranges ranges, std::size_t capacity)
    : metrics_(std::move(metrics)), profiler_(enable()) {
  std::vector<const char*> names = metrics_.metric_names();
  auto size = CUPTI_PARAMS(CUpti_RangeProfiler_GetCounterDataSize_Params,
                           .pRangeProfilerObject = profiler_.get(), .pMetricNames = names.data(),
                           .numMetrics = names.size(), .maxNumOfRanges = capacity,
                           .maxNumRangeTreeNodes = static_cast<std::uint32_t>(capacity));
  CUPTI_CALL(cuptiRangeProfilerGetCounterDataSize, size);
  data_.resize(size.counterDataSize);
  clear_data();

  const bool marked = ranges == Ranges::marked;
  auto config = CUPTI_PARAMS(
      CUpti_RangeProfiler_SetConfig_Params, .pRangeProfilerObject = profiler_.get(),
      .configSize = metrics_.configuration().size(), .pConfig = metrics_.configuration().data(),
      .counterDataImageSize = data_.size(), .pCounterDataImage = data_.data(),
      .range = marked ? CUPTI_UserRange : CUPTI_AutoRange,
      .replayMode = marked ? CUPTI_UserReplay : CUPTI_KernelReplay, .maxRangesPerPass = capacity,
      .numNestingLevels = 1, .minNestingLevel = 1, .targetNestingLevel = 1);
  CUPTI_CALL(cuptiRangeProfilerSetConfig, config);
}

RangeProfiler::~RangeProfiler() {
  auto stop =
      CUPTI_PARAMS(CUpti_RangeProfiler_Stop_Params, .pRangeProfilerObject = profiler_.get());
  if (started_) CUPTI_FUNCTION(cuptiRangeProfilerStop)(&stop);
}

void RangeProfiler::clear_data() {
  auto clear = CUPTI_PARAMS(CUpti_RangeProfiler_CounterDataImage_Initialize_Params,
                            .pRangeProfilerObject = profiler_.get(),
                            .counterDataSize = data_.size(), .pCounterData = data_.data());
  CUPTI_CALL(cuptiRangeProfilerCounterDataImageInitialize, clear);
}

void RangeProfiler::start() {
  auto start =
      CUPTI_PARAMS(CUpti_RangeProfiler_Start_Params, .pRangeProfilerObject = profiler_.get());
  CUPTI_CALL(cuptiRangeProfilerStart, start);
  started_ = true;
}

// Ranges of one name would be merged.
void RangeProfiler::push() {
  const std::string name = fmt::to_string(pushes_++);
  auto push = CUPTI_PARAMS(CUpti_RangeProfiler_PushRange_Params,
                           .pRangeProfilerObject = profiler_.get(), .pRangeName = name.c_str());
  CUPTI_CALL(cuptiRangeProfilerPushRange, push);
}

void RangeProfiler::pop() {
  auto pop =
      CUPTI_PARAMS(CUpti_RangeProfiler_PopRange_Params, .pRangeProfilerObject = profiler_.get());
  CUPTI_CALL(cuptiRangeProfilerPopRange, pop);
}

RangeValues RangeProfiler::stop() {
  auto stop =
      CUPTI_PARAMS(CUpti_RangeProfiler_Stop_Params, .pRangeProfilerObject = profiler_.get());
  started_ = false;
  CUPTI_CALL(cuptiRangeProfilerStop, stop);
  auto decode =
      CUPTI_PARAMS(CUpti_RangeProfiler_DecodeData_Params, .pRangeProfilerObject = profiler_.get());
  CUPTI_CALL(cuptiRangeProfilerDecodeData, decode);
  if (decode.numOfRangeDropped > 0) {
    throw Unavailable(fmt::format("CUPTI dropped {} kernels", decode.numOfRangeDropped));
  }
  auto info = CUPTI_PARAMS(CUpti_RangeProfiler_GetCounterDataInfo_Params,
                           .pCounterDataImage = data_.data(), .counterDataImageSize = data_.size());
  CUPTI_CALL(cuptiRangeProfilerGetCounterDataInfo, info);

  RangeValues ranges;
  ranges.reserve(info.numTotalRanges);
  for (std::size_t range = 0; range < info.numTotalRanges; ++range) {
    ranges.push_back(metrics_.evaluate(data_, range));
  }
  clear_data();
  return ranges;
}

}  // namespace peakbench::counters::cupti
