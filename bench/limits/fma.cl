// Eight independent chains of fused multiply-adds, so 16 operations a step.
kernel void multiply_and_add(global float *result, float factor, int steps) {
  float8 sums = (float8)(0, 1, 2, 3, 4, 5, 6, 7) + (float)get_global_id(0);
  for (int step = 0; step < steps; step += 32) {
#pragma unroll
    for (int k = 0; k < 32; k++)
      sums = fma(sums, factor, 0.25F);
  }
  result[get_global_id(0)] = dot(sums.lo, sums.hi);
}
