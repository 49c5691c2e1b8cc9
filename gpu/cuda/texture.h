// A texture with bilinear filtering, on the current GPU.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "gpu/problem.h"

namespace peakbench::gpu {

class Texture {
 public:
  explicit Texture(const TextureImage& image);
  ~Texture() { cudaDestroyTextureObject(object_); }
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  [[nodiscard]] cudaTextureObject_t object() const { return object_; }

 private:
  std::unique_ptr<cudaArray, decltype(&cudaFreeArray)> array_{nullptr, cudaFreeArray};
  cudaTextureObject_t object_ = 0;
};

}  // namespace peakbench::gpu
