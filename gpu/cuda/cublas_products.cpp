#include "gpu/cuda/cublas_products.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "core/number_format.h"

namespace peakbench::gpu {
namespace {

using blas::Matrix;

constexpr std::size_t workspace_bytes = 64 << 20;
constexpr int algorithms_tried = 4;

int compute_type(Type type) {
  if (type == Type::fp64) return cublas::compute_fp64;
  if (type == Type::tf32) return cublas::compute_tf32;
  return is_integer(type) ? cublas::compute_int32 : cublas::compute_fp32;
}

Type scale_type(Type type) {
  if (type == Type::fp64) return type;
  return is_integer(type) ? Type::int32 : Type::fp32;
}

}  // namespace

Products::Products(const cublas::Api& api)
    : api_(api),
      handle_(api.make("Create", "Destroy")),
      workspace_(device_memory(workspace_bytes)) {}

std::vector<blas::Method> Products::methods(const Matrix& a, const Matrix& b,
                                            const Matrix& c) const {
  std::vector<blas::Method> methods;
  try {
    if (a.type == Type::fp8) add_methods(a, b, c, true, methods);
    add_methods(a, b, c, false, methods);
  } catch (const Unavailable&) {
    if (a.stride % 16 == 0 && c.stride % 16 == 0) throw;
    throw Unavailable("cuBLASLt refuses this shape in this type; make --size multiples of 16");
  }
  if (methods.empty()) throw Unavailable("cuBLASLt has no algorithm for this type and shape");
  return methods;
}

void Products::add_methods(const Matrix& a, const Matrix& b, const Matrix& c,
                           bool fast_accumulation, std::vector<blas::Method>& methods) const {
  const cublas::Object product =
      api_.make("MatmulDescCreate", "MatmulDescDestroy", compute_type(a.type),
                cublas::data_type(scale_type(a.type)));
  const auto set = [&](int attribute, auto value) {
    api_.call("MatmulDescSetAttribute", product.get(), attribute, &value, sizeof value);
  };
  set(cublas::attribute_transpose_a, a.transposed ? cublas::op_transposed : cublas::op_plain);
  set(cublas::attribute_transpose_b, b.transposed ? cublas::op_transposed : cublas::op_plain);
  if (fast_accumulation) set(cublas::attribute_fast_accumulation, std::int8_t{1});

  const auto layout = [&](const Matrix& matrix) {
    return api_.make("MatrixLayoutCreate", "MatrixLayoutDestroy", cublas::data_type(matrix.type),
                     matrix.rows, matrix.columns, matrix.stride);
  };
  const std::array layouts{layout(a), layout(b), layout(c)};
  const cublas::Object preference = api_.make("MatmulPreferenceCreate", "MatmulPreferenceDestroy");
  api_.call("MatmulPreferenceSetAttribute", preference.get(), cublas::preference_workspace_bytes,
            &workspace_bytes, sizeof workspace_bytes);
  std::array<cublas::Heuristic, algorithms_tried> ranked{};
  int found = 0;
  api_.call("MatmulAlgoGetHeuristic", handle_.get(), product.get(), layouts[0].get(),
            layouts[1].get(), layouts[2].get(), layouts[2].get(), preference.get(),
            algorithms_tried, ranked.data(), &found);

  for (int rank = 0; rank < found; ++rank) {
    const auto run = [=, this, choice = ranked.at(rank), one = encode(scale_type(a.type), 1)] {
      const Word zero = 0;
      api_.call("Matmul", handle_.get(), product.get(), &one, a.data, layouts[0].get(), b.data,
                layouts[1].get(), &zero, c.data, layouts[2].get(), c.data, layouts[2].get(),
                &choice.algorithm, workspace_.get(), workspace_bytes, cudaStream_t{});
    };
    methods.push_back({fmt::format("cuBLASLt's choice {}{}", rank + 1,
                                   fast_accumulation ? " with fast accumulation" : ""),
                       run});
  }
}

}  // namespace peakbench::gpu
