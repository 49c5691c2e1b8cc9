// What we use of cuBLAS, cuBLASLt and cuSOLVER, declared here so that a build needs none of them.
#pragma once

#include <library_types.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "core/operation.h"
#include "core/os/library.h"

namespace peakbench::gpu::cublas {

inline constexpr int side_left = 0;
inline constexpr int fill_lower = 0;
inline constexpr int diagonal_non_unit = 0;
inline constexpr int op_plain = 0;
inline constexpr int op_transposed = 1;

inline constexpr int compute_fp32 = 68;
inline constexpr int compute_fp64 = 70;
inline constexpr int compute_int32 = 72;
inline constexpr int compute_tf32 = 77;

inline constexpr int attribute_transpose_a = 3;
inline constexpr int attribute_transpose_b = 4;
inline constexpr int attribute_fast_accumulation = 25;
inline constexpr int preference_workspace_bytes = 1;

struct Heuristic {
  std::array<std::uint64_t, 8> algorithm;
  std::size_t workspace_bytes;
  int state;
  float waves;
  std::array<int, 4> reserved;
};

constexpr cudaDataType data_type(Type type) {
  constexpr std::array types{CUDA_R_64F,  CUDA_R_32F,     CUDA_R_32F, CUDA_R_16F,
                             CUDA_R_16BF, CUDA_R_8F_E4M3, CUDA_R_32I, CUDA_R_8I};
  return types.at(std::to_underlying(type));
}

using Object = std::shared_ptr<void>;

// One of the three libraries. Its functions all return a status, of which 0 is success.
class Api {
 public:
  // `prefix` starts the names of its functions. Throws Unavailable.
  Api(std::string prefix, int major_version);

  // The arguments must have the types of the function's parameters, with enumerations as int.
  // Throws Unavailable where the library or the card cannot do it, and std::runtime_error.
  template <class... Arguments>
  void call(const std::string& function, Arguments... arguments) const {
    const std::string symbol = prefix_ + function;
    require(library_.function<int(Arguments...)>(symbol.c_str())(arguments...), symbol);
  }

  // An object that `create` makes and `destroy` frees.
  template <class... Arguments>
  [[nodiscard]] Object make(const std::string& create, const std::string& destroy,
                            Arguments... arguments) const {
    auto* release = library_.function<int(void*)>((prefix_ + destroy).c_str());
    void* object = nullptr;
    call(create, &object, arguments...);
    return {object, release};
  }

  // Such as "13.1.0".
  [[nodiscard]] std::string version() const;

 private:
  void require(int status, const std::string& symbol) const;

  std::string prefix_;
  Library library_;
};

}  // namespace peakbench::gpu::cublas
