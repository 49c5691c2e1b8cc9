// matrix N: a product of N by N matrices of REAL, which is 2 N^3 FLOPs and no others.
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void multiply(size_t n, const REAL* restrict a, const REAL* restrict b,
                                        REAL* restrict c) {
#ifdef _OPENMP
#pragma omp parallel for num_threads(4)
#endif
  for (size_t i = 0; i < n; ++i) {
    for (size_t k = 0; k < n; ++k) {
      for (size_t j = 0; j < n; ++j) c[i * n + j] += a[i * n + k] * b[k * n + j];
    }
  }
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const int n = atoi(argv[1]);
  REAL* a = malloc(sizeof(REAL) * n * n);
  REAL* b = malloc(sizeof(REAL) * n * n);
  REAL* c = calloc((size_t)n * n, sizeof(REAL));
  for (int i = 0; i < n * n; ++i) {
    a[i] = (REAL)(1 + i % 7);
    b[i] = (REAL)(1 + i % 5);
  }
  multiply(n, a, b, c);
  printf("%ld\n", (long)c[n * n - 1]);
  return 0;
}
