// A program to count: each argument is a step of known work.
#undef NDEBUG
#include <mma.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <span>
#include <string>
#include <thread>

namespace {

constexpr int side = 100;  // blocks, and threads of each

template <class T>
__device__ std::array<T, 256>* scratch() {
  __shared__ __align__(32) std::array<T, 256> values;
  return &values;
}

// 200,000 FLOP in a launch.
template <class T>
__global__ void ten_fmas(T operand) {
  volatile T* slot = reinterpret_cast<T*>(scratch<T>()) + threadIdx.x;
  T value = *slot;
#pragma unroll
  for (int i = 0; i < 10; ++i) value = fma(value, value, operand);
  *slot = value;
}

// 8,192 operations in a launch.
template <class Input, class Sum>
__global__ void one_product() {
  namespace wmma = nvcuda::wmma;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, Input, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, Input, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, Sum> sum;
  auto* sums = reinterpret_cast<Sum*>(scratch<Sum>());
  load_matrix_sync(a, reinterpret_cast<Input*>(sums), 16);
  load_matrix_sync(b, reinterpret_cast<Input*>(sums), 16);
  load_matrix_sync(sum, sums, 16, wmma::mem_row_major);
  mma_sync(sum, a, b, sum);
  store_matrix_sync(sums, sum, 16, wmma::mem_row_major);
}

// Loading it makes the driver set up its own calls, with their memory.
__global__ void might_fail(int value) {
  assert(value >= 0);
  if (value != 0) printf("%p\n", malloc(value));
}

void fp32(cudaStream_t stream = nullptr) { ten_fmas<<<side, side, 0, stream>>>(0.5F); }

void many(int launches) {
  for (int i = 0; i < launches; ++i) fp32();
}

void cooperative() {
  float operand = 0.5F;
  void* argument = &operand;
  cudaLaunchCooperativeKernel(ten_fmas<float>, side, side, &argument);
}

void extended() {
  const cudaLaunchConfig_t config{.gridDim = side, .blockDim = side};
  cudaLaunchKernelEx(&config, ten_fmas<float>, 0.5F);
}

void threads() {
  const auto fifty = [] {
    for (int i = 0; i < 50; ++i) fp32(cudaStreamPerThread);
    cudaStreamSynchronize(cudaStreamPerThread);
  };
  const std::jthread one(fifty);
  const std::jthread another(fifty);
}

// Three FP32 launches and an FP16 product, run twice.
void graph() {
  cudaStream_t stream = cudaStreamPerThread;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (int i = 0; i < 3; ++i) fp32(stream);
  one_product<half, float><<<1, 32, 0, stream>>>();
  cudaGraph_t captured = nullptr;
  cudaStreamEndCapture(stream, &captured);
  cudaGraphExec_t ready = nullptr;
  cudaGraphInstantiate(&ready, captured);
  for (int i = 0; i < 2; ++i) cudaGraphLaunch(ready, stream);
}

void refused() {
  ten_fmas<<<1, 2000>>>(0.5F);
  cudaGetLastError();
}

void children() {
  if (std::system("self=/proc/$PPID/exe; $self fp32 & $self fp32 abrupt; wait") != 0) std::abort();
}

void abrupt() {
  cudaDeviceSynchronize();
  _exit(0);
}

}  // namespace

int main(int count, char** words) {
  const std::map<std::string, std::function<void()>> steps{
      {"fp32", [] { fp32(); }},
      {"fp64", [] { ten_fmas<<<side, side>>>(0.5); }},
      {"fp16-tensor", [] { one_product<half, float><<<1, 32>>>(); }},
      {"int8-tensor", [] { one_product<signed char, int><<<1, 32>>>(); }},
      {"might-fail", [] { might_fail<<<1, 1>>>(0); }},
      {"cooperative", cooperative},
      {"extended", extended},
      {"threads", threads},
      {"graph", graph},
      {"refused", refused},
      {"children", children},
      {"reset", [] { cudaDeviceReset(); }},
      {"abrupt", abrupt}};
  for (const std::string word : std::span(words, count).subspan(1)) {
    if (steps.contains(word)) {
      steps.at(word)();
    } else {
      many(std::stoi(word));
    }
    if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
      std::cerr << word << ": " << cudaGetErrorString(error) << '\n';
      return 1;
    }
  }
}
