// trsm LIBRARY M N COLUMNS: solves L X = B with the library's dtrsm. L is M by M. B is M by N, and
// is zero after its first COLUMNS columns.
#include <dlfcn.h>
#include <stdlib.h>

typedef void Dtrsm(const char*, const char*, const char*, const char*, const int*, const int*,
                   const double*, const double*, const int*, double*, const int*, size_t, size_t,
                   size_t, size_t);

int main(int argc, char** argv) {
  void* library = argc == 5 ? dlopen(argv[1], RTLD_NOW) : NULL;
  if (library == NULL) return 2;
  const int m = atoi(argv[2]);
  const int n = atoi(argv[3]);
  const int columns = atoi(argv[4]);
  double* l = malloc(sizeof(double) * m * m);
  double* b = calloc((size_t)m * n, sizeof(double));
  for (int i = 0; i < m * m; ++i) l[i] = i % (m + 1) == 0 ? 3 : 0.001;
  for (int i = 0; i < m * columns; ++i) b[i] = 1 + i % 7;
  const double one = 1;
  ((Dtrsm*)dlsym(library, "dtrsm_"))("L", "L", "N", "N", &m, &n, &one, l, &m, b, &m, 1, 1, 1, 1);
  return 0;
}
