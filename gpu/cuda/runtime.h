// The CUDA runtime's errors as exceptions, and its memory as RAII types.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>

namespace peakbench::gpu {

// Throws Unavailable for a lack of memory, of code or of access, and std::runtime_error otherwise.
void require(cudaError_t result);

using Memory = std::unique_ptr<std::byte, cudaError_t (*)(void*)>;

double free_memory_bytes();  // of the calling thread's GPU

Memory device_memory(std::size_t bytes);
Memory pinned_memory(std::size_t bytes);  // on the host, and addressable from the device
Memory upload(std::span<const std::byte> bytes);

}  // namespace peakbench::gpu
