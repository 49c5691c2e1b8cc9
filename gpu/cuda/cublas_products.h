// Matrix products of any type, through cuBLASLt.
#pragma once

#include <vector>

#include "core/blas/backend.h"
#include "gpu/cuda/cublas_api.h"
#include "gpu/cuda/runtime.h"

namespace peakbench::gpu {

class Products {
 public:
  // `api` is cuBLASLt, and must outlive this.
  explicit Products(const cublas::Api& api);

  // The algorithms that the library's heuristics rank highest. Throws Unavailable if there is none.
  [[nodiscard]] std::vector<blas::Method> methods(const blas::Matrix& a, const blas::Matrix& b,
                                                  const blas::Matrix& c) const;

 private:
  void add_methods(const blas::Matrix& a, const blas::Matrix& b, const blas::Matrix& c,
                   bool fast_accumulation, std::vector<blas::Method>& methods) const;

  const cublas::Api& api_;
  cublas::Object handle_;
  Memory workspace_;
};

}  // namespace peakbench::gpu
