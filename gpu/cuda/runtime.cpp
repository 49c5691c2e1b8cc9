#include "gpu/cuda/runtime.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "core/errors.h"

namespace peakbench::gpu {

void require(cudaError_t result) {
  if (result == cudaSuccess) return;
  cudaGetLastError();
  const std::string message = fmt::format("CUDA: {}", cudaGetErrorString(result));
  switch (result) {
    case cudaErrorMemoryAllocation:
    case cudaErrorDevicesUnavailable:
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
      throw Unavailable(message);
    default:
      throw std::runtime_error(message);
  }
}

double free_memory_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  require(cudaMemGetInfo(&free, &total));
  return static_cast<double>(free);
}

Memory device_memory(std::size_t bytes) {
  void* address = nullptr;
  require(cudaMalloc(&address, std::max<std::size_t>(bytes, 1)));
  return {static_cast<std::byte*>(address), cudaFree};
}

Memory pinned_memory(std::size_t bytes) {
  void* address = nullptr;
  require(cudaHostAlloc(&address, bytes, cudaHostAllocMapped));
  return {static_cast<std::byte*>(address), cudaFreeHost};
}

Memory upload(std::span<const std::byte> bytes) {
  Memory memory = device_memory(bytes.size());
  require(cudaMemcpy(memory.get(), bytes.data(), bytes.size(), cudaMemcpyHostToDevice));
  return memory;
}

}  // namespace peakbench::gpu
