// Hopper's tensor kernels through wgmma: four warps share one instruction, with A in their
// registers and B in shared memory.
#include "gpu/kernels/tables.h"
#include "gpu/kernels/timed_loop.cuh"

namespace peakbench::gpu {

struct WarpgroupFragments {
  std::uint32_t d[128];
  std::uint32_t a[4];
  std::uint32_t metadata;
};

// Every instruction is handed 128 accumulators, and its PTX names the ones that it needs.
// clang-format off
#define TEN(p) "%" #p "0,%" #p "1,%" #p "2,%" #p "3,%" #p "4,%" #p "5,%" #p "6,%" #p "7,%" #p "8,%" #p "9,"
#define SIXTY TEN() TEN(1) TEN(2) TEN(3) TEN(4) TEN(5)
#define D64 "{" SIXTY "%60,%61,%62,%63}"
#define D128 "{" SIXTY TEN(6) TEN(7) TEN(8) TEN(9) TEN(10) TEN(11) "%120,%121,%122,%123,%124,%125,%126,%127}"
#define BIND4(i) "+r"(f.d[i]), "+r"(f.d[(i) + 1]), "+r"(f.d[(i) + 2]), "+r"(f.d[(i) + 3])
#define BIND16(i) BIND4(i), BIND4((i) + 4), BIND4((i) + 8), BIND4((i) + 12)
#define BIND64(i) BIND16(i), BIND16((i) + 16), BIND16((i) + 32), BIND16((i) + 48)
#define INSTRUCTION(Name, name, operands, ...)                                                       \
  struct Name {                                                                                      \
    static constexpr MatrixShape shape{__VA_ARGS__};                                                 \
    static constexpr const char* ptx = name;                                                         \
    __device__ static void apply(WarpgroupFragments& f, std::uint64_t b) {                           \
      asm volatile(name " " operands ";" : BIND64(0), BIND64(64)                                     \
                   : "r"(f.a[0]), "r"(f.a[1]), "r"(f.a[2]), "r"(f.a[3]), "l"(b), "r"(f.metadata));   \
    }                                                                                                \
  }
#define SUFFIX(k, in, sum) ".sync.aligned.m64n256k" #k "." #sum "." #in "." #in
#define A_AND_B ",{%128,%129,%130,%131},%132,"
// `flags` say to add to D and, where the type has them, not to negate A or B nor transpose B.
#define DENSE_AND_SPARSE(Name, type, in, sum_type, sum, k, sparse_k, d, flags)                       \
  INSTRUCTION(Warpgroup##Name, "wgmma.mma_async" SUFFIX(k, in, sum), d A_AND_B flags,                \
              Type::type, Type::sum_type, 16, warpgroup_columns, k, false);                          \
  INSTRUCTION(WarpgroupSparse##Name, "wgmma.mma_async.sp" SUFFIX(sparse_k, in, sum),                 \
              d A_AND_B "%133,0," flags, Type::type, Type::sum_type, 16, warpgroup_columns, sparse_k, true)

DENSE_AND_SPARSE(Tf32,    tf32, tf32, fp32,  f32,  8, 16, D128, "1,1,1");
DENSE_AND_SPARSE(Fp16,    fp16, f16,  fp32,  f32, 16, 32, D128, "1,1,1,0");
DENSE_AND_SPARSE(Fp16Sum, fp16, f16,  fp16,  f16, 16, 32, D64,  "1,1,1,0");
DENSE_AND_SPARSE(Bf16,    bf16, bf16, fp32,  f32, 16, 32, D128, "1,1,1,0");
DENSE_AND_SPARSE(Fp8,     fp8,  e4m3, fp32,  f32, 32, 64, D128, "1,1,1");
DENSE_AND_SPARSE(Int8,    int8, s8,   int32, s32, 32, 64, D128, "1");
// clang-format on

template <class Mma>
struct WarpgroupBody : BodyDefaults {
  // One warpgroup fills the tensor cores. A second would compete for shared memory, of which a
  // sparse product takes every cycle.
  static constexpr int threads = 128;
  static constexpr int first_capability = 90;
  static constexpr int last_capability = 90;
#ifndef __CUDA_ARCH_FEAT_SM90_ALL
  static constexpr bool in_target = false;
#endif
  static constexpr int steps = 8;
  static constexpr int result_words = fragment_words(Mma::shape).d;

  __device__ explicit WarpgroupBody(const Arguments& arguments) {
    constexpr int chunks = warpgroup_columns * shared_row_bytes / sizeof(uint4);
    __shared__ __align__(1024) uint4 image[chunks];
    for (unsigned i = threadIdx.x; i < chunks; i += threads) {
      image[i] = reinterpret_cast<const uint4*>(arguments.shared_image)[i];
    }
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");

    // A descriptor holds, in units of 16 bytes, the address and the distance between groups of
    // eight rows. Its top bits choose the 128-byte swizzle.
    constexpr std::uint64_t group_distance = 8 * shared_row_bytes / 16;
    descriptor = ((__cvta_generic_to_shared(image) & 0x3FFFF) / 16) | (std::uint64_t{1} << 16) |
                 (group_distance << 32) | (std::uint64_t{1} << 62);

    // Left to itself the assembler works the address out again on every trip, through a special
    // register, which costs a sparse product 1.7%.
    descriptor = __shfl_sync(~0U, descriptor, 0);

    Source source(arguments);
    for (std::uint32_t& word : fragments.a) word = static_cast<std::uint32_t>(source.take());
    fragments.metadata = static_cast<std::uint32_t>(source.take());
  }

  __device__ void trip(const Arguments& /*arguments*/) {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int step = 0; step < steps; ++step) {
      Mma::apply(fragments, descriptor + (step % 2 * shared_row_bytes / 2 / 16));
    }
  }

  // The whole run is one group.
  __device__ void drain() {
    WarpgroupFragments& f = fragments;
    asm volatile(
        "wgmma.fence.sync.aligned; wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned "
        "0;"
        : BIND64(0), BIND64(64)::"memory");
  }

  __device__ void store(Sink& sink) const {
#pragma unroll
    for (int i = 0; i < result_words; ++i) sink.put(fragments.d[i]);
  }

  std::uint64_t descriptor;
  WarpgroupFragments fragments = {};
};

namespace {

template <class... Mma>
std::vector<MatrixLoop> loops() {
  return {{entry_of<WarpgroupBody<Mma>>(), Mma::shape, 1, WarpgroupBody<Mma>::steps, true,
           Mma::ptx}...};
}

}  // namespace

std::vector<MatrixLoop> wgmma_loops() {
  return loops<WarpgroupTf32, WarpgroupFp16, WarpgroupFp16Sum, WarpgroupBf16, WarpgroupFp8,
               WarpgroupInt8, WarpgroupSparseTf32, WarpgroupSparseFp16, WarpgroupSparseFp16Sum,
               WarpgroupSparseBf16, WarpgroupSparseFp8, WarpgroupSparseInt8>();
}

}  // namespace peakbench::gpu
