#include "gpu/cuda/texture.h"

#include "gpu/cuda/runtime.h"

namespace peakbench::gpu {

Texture::Texture(const TextureImage& image) {
  const bool fractions = is_integer(image.type);
  const int first = bits(image.type);
  const int others = image.channels == 1 ? 0 : first;
  const cudaChannelFormatDesc format{
      first, others, others, others,
      fractions ? cudaChannelFormatKindUnsigned : cudaChannelFormatKindFloat};
  cudaArray_t array = nullptr;
  require(cudaMallocArray(&array, &format, TextureImage::side, TextureImage::side));
  array_.reset(array);
  const std::size_t row_bytes = image.bytes.size() / TextureImage::side;
  require(cudaMemcpy2DToArray(array, 0, 0, image.bytes.data(), row_bytes, row_bytes,
                              TextureImage::side, cudaMemcpyHostToDevice));

  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModeLinear;
  sampling.readMode = fractions ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  require(cudaCreateTextureObject(&object_, &resource, &sampling, nullptr));
}

}  // namespace peakbench::gpu
