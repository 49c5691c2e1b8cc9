#include "counters/cupti/chip.h"

#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_target.h>

#include "counters/cupti/api.h"

namespace peakbench::counters::cupti {
namespace {

std::shared_ptr<CUpti_Profiler_Host_Object> open_host(const Chip& chip) {
  auto open = CUPTI_PARAMS(
      CUpti_Profiler_Host_Initialize_Params, .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER,
      .pChipName = chip.name.c_str(),
      .pCounterAvailabilityImage = chip.availability.empty() ? nullptr : chip.availability.data());
  CUPTI_CALL(cuptiProfilerHostInitialize, open);
  return {open.pHostObject, [](CUpti_Profiler_Host_Object* host) {
            auto close = CUPTI_PARAMS(CUpti_Profiler_Host_Deinitialize_Params, .pHostObject = host);
            CUPTI_FUNCTION(cuptiProfilerHostDeinitialize)(&close);
          }};
}

}  // namespace

std::set<std::string> Chip::counters() const {
  const auto host = open_host(*this);
  auto list = CUPTI_PARAMS(CUpti_Profiler_Host_GetBaseMetrics_Params, .pHostObject = host.get(),
                           .metricType = CUPTI_METRIC_TYPE_COUNTER);
  CUPTI_CALL(cuptiProfilerHostGetBaseMetrics, list);
  return {list.ppMetricNames, list.ppMetricNames + list.numMetrics};
}

std::vector<std::string> chip_names() {
  auto list = CUPTI_PARAMS(CUpti_Profiler_Host_GetSupportedChips_Params);
  CUPTI_CALL(cuptiProfilerHostGetSupportedChips, list);
  return {list.ppChipNames, list.ppChipNames + list.numChips};
}

Chip current_chip(int device) {
  auto start = CUPTI_PARAMS(CUpti_Profiler_Initialize_Params);
  CUPTI_CALL(cuptiProfilerInitialize, start);
  auto named =
      CUPTI_PARAMS(CUpti_Device_GetChipName_Params, .deviceIndex = static_cast<size_t>(device));
  CUPTI_CALL(cuptiDeviceGetChipName, named);

  // The first call gives the image's size, and the second fills it.
  auto offered = CUPTI_PARAMS(CUpti_Profiler_GetCounterAvailability_Params);
  CUPTI_CALL(cuptiProfilerGetCounterAvailability, offered);
  Chip chip{named.pChipName, std::vector<std::uint8_t>(offered.counterAvailabilityImageSize)};
  offered.pCounterAvailabilityImage = chip.availability.data();
  CUPTI_CALL(cuptiProfilerGetCounterAvailability, offered);
  return chip;
}

MetricSet::MetricSet(const Chip& chip, const std::vector<std::string>& counters)
    : host_(open_host(chip)) {
  for (const std::string& counter : counters) metrics_.push_back(counter + ".sum");
  std::vector<const char*> names = metric_names();
  auto add = CUPTI_PARAMS(CUpti_Profiler_Host_ConfigAddMetrics_Params, .pHostObject = host_.get(),
                          .ppMetricNames = names.data(), .numMetrics = names.size());
  CUPTI_CALL(cuptiProfilerHostConfigAddMetrics, add);

  auto size =
      CUPTI_PARAMS(CUpti_Profiler_Host_GetConfigImageSize_Params, .pHostObject = host_.get());
  CUPTI_CALL(cuptiProfilerHostGetConfigImageSize, size);
  configuration_.resize(size.configImageSize);
  auto image =
      CUPTI_PARAMS(CUpti_Profiler_Host_GetConfigImage_Params, .pHostObject = host_.get(),
                   .configImageSize = configuration_.size(), .pConfigImage = configuration_.data());
  CUPTI_CALL(cuptiProfilerHostGetConfigImage, image);
}

std::vector<const char*> MetricSet::metric_names() const {
  std::vector<const char*> names;
  names.reserve(metrics_.size());
  for (const std::string& metric : metrics_) names.push_back(metric.c_str());
  return names;
}

std::size_t MetricSet::passes() const {
  std::vector<std::uint8_t> image = configuration_;
  auto query = CUPTI_PARAMS(CUpti_Profiler_Host_GetNumOfPasses_Params,
                            .configImageSize = image.size(), .pConfigImage = image.data());
  CUPTI_CALL(cuptiProfilerHostGetNumOfPasses, query);
  return query.numOfPasses;
}

std::vector<double> MetricSet::evaluate(std::span<const std::uint8_t> data,
                                        std::size_t range) const {
  std::vector<const char*> names = metric_names();
  std::vector<double> values(names.size());
  auto evaluate = CUPTI_PARAMS(
      CUpti_Profiler_Host_EvaluateToGpuValues_Params, .pHostObject = host_.get(),
      .pCounterDataImage = data.data(), .counterDataImageSize = data.size(), .rangeIndex = range,
      .ppMetricNames = names.data(), .numMetrics = names.size(), .pMetricValues = values.data());
  CUPTI_CALL(cuptiProfilerHostEvaluateToGpuValues, evaluate);
  return values;
}

}  // namespace peakbench::counters::cupti
