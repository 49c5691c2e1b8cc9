// Our declarations against NVIDIA's headers, where the toolkit has them.
#include <gtest/gtest.h>

#if __has_include(<cublasLt.h>)
#include <cublasLt.h>

#include "gpu/cuda/cublas_api.h"

namespace peakbench::gpu::cublas {
namespace {

TEST(CublasApi, MatchesTheHeaders) {
  const std::initializer_list<std::pair<int, int>> constants{
      {side_left, CUBLAS_SIDE_LEFT},
      {fill_lower, CUBLAS_FILL_MODE_LOWER},
      {diagonal_non_unit, CUBLAS_DIAG_NON_UNIT},
      {op_plain, CUBLAS_OP_N},
      {op_transposed, CUBLAS_OP_T},
      {compute_fp32, CUBLAS_COMPUTE_32F},
      {compute_fp64, CUBLAS_COMPUTE_64F},
      {compute_int32, CUBLAS_COMPUTE_32I},
      {compute_tf32, CUBLAS_COMPUTE_32F_FAST_TF32},
      {attribute_transpose_a, CUBLASLT_MATMUL_DESC_TRANSA},
      {attribute_transpose_b, CUBLASLT_MATMUL_DESC_TRANSB},
      {attribute_fast_accumulation, CUBLASLT_MATMUL_DESC_FAST_ACCUM},
      {preference_workspace_bytes, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES}};
  for (const auto& [ours, theirs] : constants) EXPECT_EQ(ours, theirs);
  EXPECT_EQ(sizeof(Heuristic), sizeof(cublasLtMatmulHeuristicResult_t));
  EXPECT_EQ(sizeof(Heuristic::algorithm), sizeof(cublasLtMatmulAlgo_t));
}

}  // namespace
}  // namespace peakbench::gpu::cublas
#else
TEST(CublasApi, MatchesTheHeaders) { GTEST_SKIP() << "needs cuBLAS's headers"; }
#endif
