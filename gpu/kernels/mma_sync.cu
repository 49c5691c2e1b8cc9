// Tensor kernels through mma.sync, in which each warp holds A, B and D in its registers.
#include "gpu/kernels/tables.h"
#include "gpu/kernels/timed_loop.cuh"

namespace peakbench::gpu {

template <class Register>
struct Fragments {
  Register d[4];
  Register a[4];
  std::uint32_t metadata;
};

// Every instruction is handed the largest fragments, and its PTX names the registers that it needs.
// clang-format off
#define D2 "{%0,%1}"
#define D4 "{%0,%1,%2,%3}"
#define A1 "{%4}"
#define A2 "{%4,%5}"
#define A4 "{%4,%5,%6,%7}"
#define B1 "{%8}"
#define B2 "{%8,%9}"
#define B4 "{%8,%9,%10,%11}"
#define INSTRUCTION(Name, bits, r, first, last, name, operands, ...)                                \
  struct Name {                                                                                     \
    using Register = std::uint##bits##_t;                                                           \
    static constexpr int first_capability = first;                                                  \
    static constexpr int last_capability = last;                                                    \
    static constexpr MatrixShape shape{__VA_ARGS__};                                                \
    static constexpr const char* ptx = name;                                                        \
    __device__ static void apply(Fragments<Register>& f, const Register (&b)[4]) {                  \
      asm volatile(name " " operands ";"                                                            \
                   : "+" r(f.d[0]), "+" r(f.d[1]), "+" r(f.d[2]), "+" r(f.d[3])                     \
                   : r(f.a[0]), r(f.a[1]), r(f.a[2]), r(f.a[3]), r(b[0]), r(b[1]), r(b[2]), r(b[3]), \
                     "r"(f.metadata));                                                              \
    }                                                                                               \
  }
#define SUFFIX(m, k, in, sum) ".sync.aligned.m" #m "n8k" #k ".row.col." #sum "." #in "." #in "." #sum
#define DENSE(Name, bits, r, first, last, type, in, sum_type, sum, m, k, d, a, b)                   \
  INSTRUCTION(Name, bits, r, first, last, "mma" SUFFIX(m, k, in, sum), d "," a "," b "," d,         \
              Type::type, Type::sum_type, m, 8, k, false)
#define SPARSE(Name, first, type, in, sum_type, sum, k, d)                                          \
  INSTRUCTION(Name, 32, "r", first, later, "mma.sp::ordered_metadata" SUFFIX(16, k, in, sum),       \
              d "," A4 "," B4 "," d ",%12,0", Type::type, Type::sum_type, 16, 8, k, true)

constexpr int later = any_later_capability;

DENSE(HopperFp64,    64, "l", 90, 90,    fp64, f64,  fp64,  f64, 16,  8, D4, A4, B2);
DENSE(Fp64,          64, "l", 80, later, fp64, f64,  fp64,  f64,  8,  4, D2, A1, B1);
DENSE(Tf32,          32, "r", 80, later, tf32, tf32, fp32,  f32, 16,  8, D4, A4, B2);
DENSE(Fp16,          32, "r", 80, later, fp16, f16,  fp32,  f32, 16, 16, D4, A4, B2);
DENSE(TuringFp16,    32, "r", 75, 75,    fp16, f16,  fp32,  f32, 16,  8, D4, A2, B1);
DENSE(Fp16Sum,       32, "r", 80, later, fp16, f16,  fp16,  f16, 16, 16, D2, A4, B2);
DENSE(TuringFp16Sum, 32, "r", 75, 75,    fp16, f16,  fp16,  f16, 16,  8, D2, A2, B1);
DENSE(Bf16,          32, "r", 80, later, bf16, bf16, fp32,  f32, 16, 16, D4, A4, B2);
DENSE(Fp8,           32, "r", 89, later, fp8,  e4m3, fp32,  f32, 16, 32, D4, A4, B2);
DENSE(Int8,          32, "r", 80, later, int8, s8,   int32, s32, 16, 32, D4, A4, B2);
DENSE(TuringInt8,    32, "r", 75, 75,    int8, s8,   int32, s32,  8, 16, D2, A1, B1);

SPARSE(SparseTf32,    80, tf32, tf32, fp32,  f32, 16, D4);
SPARSE(SparseFp16,    80, fp16, f16,  fp32,  f32, 32, D4);
SPARSE(SparseFp16Sum, 80, fp16, f16,  fp16,  f16, 32, D2);
SPARSE(SparseBf16,    80, bf16, bf16, fp32,  f32, 32, D4);
SPARSE(SparseFp8,     89, fp8,  e4m3, fp32,  f32, 64, D4);
SPARSE(SparseInt8,    80, int8, s8,   int32, s32, 64, D4);
// clang-format on

template <class Mma>
struct MmaBody : BodyDefaults {
  using Register = Mma::Register;
  static constexpr int first_capability = Mma::first_capability;
  static constexpr int last_capability = Mma::last_capability;
  static constexpr int chains = 4;
  // Where FP8 is emulated, each step takes dozens of instructions and many registers.
  static constexpr bool may_be_emulated = Mma::shape.type == Type::fp8;
  static constexpr int threads = may_be_emulated ? 256 : 512;
  // The check's sums must stay within the integers that an FP16 accumulator holds exactly.
  static constexpr int steps = may_be_emulated ? 2 : Mma::shape.sum_type == Type::fp16 ? 32 : 64;
  static constexpr FragmentWords words = fragment_words(Mma::shape);

  __device__ explicit MmaBody(const Arguments& arguments) {
    Source source(arguments);
    const auto load = [&](Register(&registers)[4], int count) {
      for (int i = 0; i < count; ++i) registers[i] = static_cast<Register>(source.take());
    };
    for (auto& matrix : b) load(matrix, words.b);
    for (Fragments<Register>& chain : fragments) {
      load(chain.a, words.a);
      chain.metadata = static_cast<std::uint32_t>(source.take());
    }
  }

  __device__ void trip(const Arguments& arguments) {
    // An emulated product is formed apart from its sum, and the assembler would form it only once
    // if it could see that B never changes. The byte order in the arguments leaves B as it is.
    if constexpr (may_be_emulated) {
      for (auto& matrix : b) {
        for (int i = 0; i < words.b; ++i)
          matrix[i] = __byte_perm(matrix[i], 0, static_cast<unsigned>(arguments.pairs[0][0]));
      }
    }
#pragma unroll
    for (int step = 0; step < steps; ++step) {
      for (Fragments<Register>& chain : fragments) Mma::apply(chain, b[step % 2]);
    }
  }

  __device__ void store(Sink& sink) const {
    for (const Fragments<Register>& chain : fragments) {
      for (int i = 0; i < words.d; ++i) sink.put(chain.d[i]);
    }
  }

  Register b[2][4] = {};
  Fragments<Register> fragments[chains] = {};
};

namespace {

template <class... Mma>
std::vector<MatrixLoop> loops() {
  return {{entry_of<MmaBody<Mma>>(), Mma::shape, MmaBody<Mma>::chains, MmaBody<Mma>::steps, false,
           Mma::ptx}...};
}

}  // namespace

// Of the loops for one row, a GPU runs the first that it can.
std::vector<MatrixLoop> mma_sync_loops() {
  return loops<HopperFp64, Fp64, Tf32, Fp16, TuringFp16, Fp16Sum, TuringFp16Sum, Bf16, Fp8, Int8,
               TuringInt8, SparseTf32, SparseFp16, SparseFp16Sum, SparseBf16, SparseFp8,
               SparseInt8>();
}

}  // namespace peakbench::gpu
