// For clang-tidy only: CUDA's loads and stores with cache hints, which clang does not declare.
#pragma once
#pragma clang system_header

template <class T>
__device__ T __ldca(const T* address);
template <class T>
__device__ T __ldcg(const T* address);
template <class T>
__device__ T __ldcs(const T* address);
template <class T>
__device__ void __stcg(T* address, T value);
template <class T>
__device__ void __stcs(T* address, T value);
