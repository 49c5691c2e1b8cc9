#include "counters/cupti/injection/driver_calls.h"

#include <array>

namespace peakbench::counters::cupti {
namespace {

// In a "ptsz" call, a null stream is the thread's own.
template <class Parameters, bool per_thread>
CUstream stream_of(const void* data) {
  const auto& parameters = *static_cast<const Parameters*>(data);
  CUstream stream = nullptr;
  if constexpr (requires { parameters.config; }) {
    if (parameters.config != nullptr) stream = parameters.config->hStream;
  } else {
    stream = parameters.hStream;
  }
  return per_thread && stream == nullptr ? CU_STREAM_PER_THREAD : stream;
}

template <class Parameters>
CUfunction function_of([[maybe_unused]] const void* data) {
  if constexpr (requires(Parameters parameters) { parameters.f; }) {
    return static_cast<const Parameters*>(data)->f;
  } else {
    return nullptr;
  }
}

template <class Parameters, bool per_thread>
constexpr LaunchCall launch_call(CUpti_CallbackId id, bool graph) {
  return {id, stream_of<Parameters, per_thread>, function_of<Parameters>, graph};
}

}  // namespace

#define BOTH_FORMS(call, graph)                                             \
  launch_call<call##_params, false>(CUPTI_DRIVER_TRACE_CBID_##call, graph), \
      launch_call<call##_ptsz_params, true>(CUPTI_DRIVER_TRACE_CBID_##call##_ptsz, graph)

std::span<const LaunchCall> launch_calls() {
  static constexpr std::array calls{
      BOTH_FORMS(cuLaunchKernel, false), BOTH_FORMS(cuLaunchKernelEx, false),
      BOTH_FORMS(cuLaunchCooperativeKernel, false), BOTH_FORMS(cuGraphLaunch, true)};
  return calls;
}

std::span<const CUpti_CallbackId> instantiating_calls() {
  static constexpr auto calls = std::to_array<CUpti_CallbackId>({
      CUPTI_DRIVER_TRACE_CBID_cuGraphInstantiate_v2,
      CUPTI_DRIVER_TRACE_CBID_cuGraphInstantiateWithFlags,
      CUPTI_DRIVER_TRACE_CBID_cuGraphInstantiateWithParams,
      CUPTI_DRIVER_TRACE_CBID_cuGraphInstantiateWithParams_ptsz,
  });
  return calls;
}

std::span<const CUpti_CallbackId> waiting_calls() {
  static constexpr auto calls = std::to_array<CUpti_CallbackId>({
      CUPTI_DRIVER_TRACE_CBID_cuCtxSynchronize,
#if CUDA_VERSION >= 13000
      CUPTI_DRIVER_TRACE_CBID_cuCtxSynchronize_v2,
#endif
      CUPTI_DRIVER_TRACE_CBID_cuEventSynchronize,
      CUPTI_DRIVER_TRACE_CBID_cuStreamSynchronize,
      CUPTI_DRIVER_TRACE_CBID_cuStreamSynchronize_ptsz,
      CUPTI_DRIVER_TRACE_CBID_cuMemcpy,
      CUPTI_DRIVER_TRACE_CBID_cuMemcpy_ptds,
      CUPTI_DRIVER_TRACE_CBID_cuMemcpyDtoH_v2,
      CUPTI_DRIVER_TRACE_CBID_cuMemcpyDtoH_v2_ptds,
  });
  return calls;
}

}  // namespace peakbench::counters::cupti
