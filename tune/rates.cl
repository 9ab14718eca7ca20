// Kernels that each keep one part of a device busy. All take the same arguments: two buffers, how
// many steps to make, and a 1 that the compiler does not know. As in generated code, a product and
// a sum are two operations.
#pragma OPENCL FP_CONTRACT OFF

#define KERNEL(name) kernel void name(global uint *to, global const uint *from, int steps, int one)

// A step does this many of a statement.
#define REPEAT(statement)                                                                          \
  for (int step = 0; step < steps; step++) {                                                       \
    _Pragma("unroll") for (int k = 0; k < REPEATS; k++) statement;                                 \
  }

// Eight independent chains.
#define ARITHMETIC(name, Vector, expression)                                                       \
  KERNEL(name) {                                                                                   \
    Vector a = (Vector)(one), b = (Vector)(3 * one);                                               \
    Vector x = (Vector)(1, 2, 3, 4, 5, 6, 7, 8) + (Vector)((uint)get_global_id(0));                \
    REPEAT(x = (expression))                                                                       \
    to[get_global_id(0)] = (uint)(x.s0 + x.s1 + x.s2 + x.s3 + x.s4 + x.s5 + x.s6 + x.s7);          \
  }

ARITHMETIC(integers, uint8, (x + a) ^ b)
ARITHMETIC(floats, float8, (x * a) + b)
ARITHMETIC(divisions, float8, (a + b) / x)
#ifdef HAS_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
ARITHMETIC(doubles, double8, (x * a) + b)
#endif

KERNEL(serial) {
  float a = 0.5F * one, x = one;
  REPEAT(x = x * a + a)
  to[0] = as_uint(x);
}

// Steps of the golden ratio visit a table of 2^14 evenly, and never two neighbours in turn.
#define FIRST_PLACE ((uint)get_global_id(0) * 0x85ebca6bU)
#define NEXT_INDEX(place) (((place) += 0x9e3779b9U) >> 18)

KERNEL(gather) {
  uint place = FIRST_PLACE, sum = 0;
  REPEAT(sum += from[NEXT_INDEX(place)])
  to[get_global_id(0)] = sum;
}

KERNEL(scatter) {
  uint place = FIRST_PLACE;
  REPEAT(atomic_add(&to[NEXT_INDEX(place)], one))
}

// A work item copies `steps` times 16 bytes.
KERNEL(copy) {
  size_t first = get_global_id(0) * steps;
  for (int step = 0; step < steps; step++)
    ((global uint4 *)to)[first + step] = ((global const uint4 *)from)[first + step] + (uint)one;
}
