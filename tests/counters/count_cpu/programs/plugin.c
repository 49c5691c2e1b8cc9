// A library for steps.c to open: N multiplications in FP32.
void scale(long n) {
  volatile float value = 1;
  for (long i = 0; i < n; ++i) value *= 0.999F;
}
