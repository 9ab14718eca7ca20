#include "tune/cpu_loops.h"

// There are enough independent chains to hide an instruction's latency, and few enough to fit in
// sixteen registers.
enum { CHAINS = 12, STEPS = 4096 };

// A loop of `step`, which is `instructions` on a vector `x` and two vectors `a` and `b`. What is
// volatile is unknown to the compiler, so that it can neither work the results out nor drop them.
#define ARITHMETIC(name, bytes, target, Scalar, instructions, step)                                \
  target static double name##_##bytes(Workspace *workspace) {                                      \
    (void)workspace;                                                                               \
    typedef Scalar Vector __attribute__((vector_size(bytes)));                                     \
    volatile Vector unknown = (Vector){0} + 1;                                                     \
    Vector a = unknown, b = unknown + 2, chains[CHAINS];                                           \
    _Pragma("GCC unroll 12") for (int k = 0; k < CHAINS; k++) chains[k] = unknown;                 \
    for (int i = 0; i < STEPS; i++) {                                                              \
      _Pragma("GCC unroll 12") for (int k = 0; k < CHAINS; k++) {                                  \
        Vector x = chains[k];                                                                      \
        chains[k] = (step);                                                                        \
      }                                                                                            \
    }                                                                                              \
    _Pragma("GCC unroll 12") for (int k = 0; k < CHAINS; k++) unknown = chains[k];                 \
    return (double)(instructions)*CHAINS * STEPS;                                                  \
  }

// It adds as it copies, or it would become memcpy, whose stores may pass the caches by.
#define MEMORY(bytes, target)                                                                      \
  target static double memory_##bytes(Workspace *workspace) {                                      \
    typedef uint32_t Vector __attribute__((vector_size(bytes)));                                   \
    size_t half = workspace->pieces / 2, length = LOOP_PIECE_BYTES / sizeof(Vector);               \
    Vector *from = (Vector *)workspace->memory + workspace->next++ % half * length;                \
    Vector *to = from + half * length;                                                             \
    for (size_t i = 0; i < length; i++)                                                            \
      to[i] = from[i] + 1;                                                                         \
    return 2.0 * LOOP_PIECE_BYTES;                                                                 \
  }

// As in generated code, a product and a sum are two instructions.
#define VECTOR_LOOPS(bytes, target)                                                                \
  ARITHMETIC(integers, bytes, target, uint32_t, 2, (x + a) ^ b)                                    \
  ARITHMETIC(floats, bytes, target, float, 2, (x * a) + b)                                         \
  ARITHMETIC(doubles, bytes, target, double, 2, (x * a) + b)                                       \
  ARITHMETIC(divisions, bytes, target, float, 1, (a + b) / x)                                      \
  MEMORY(bytes, target)                                                                            \
  static const VectorLoops LOOPS_##bytes = {integers_##bytes, floats_##bytes, doubles_##bytes,     \
                                            divisions_##bytes, memory_##bytes};

VECTOR_LOOPS(16, )
#ifdef __x86_64__
VECTOR_LOOPS(32, __attribute__((target("avx2"))))
VECTOR_LOOPS(64, __attribute__((target("avx512f"))))
#endif

const VectorLoops *cpu_vector_loops(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw"))
    return &LOOPS_64;
  if (__builtin_cpu_supports("avx2"))
    return &LOOPS_32;
#endif
  return &LOOPS_16;
}

// Steps of the golden ratio visit a table evenly, and never two neighbours in turn.
static const uint32_t golden_step = 0x9e3779b9;
enum { PLACE_SHIFT = 18, ACCESSES = 8 * STEPS };

double cpu_loop_gather(Workspace *workspace) {
  const volatile uint32_t *table = workspace->table;
  uint32_t sum = 0, place = 0;
#pragma GCC unroll 8
  for (int i = 0; i < ACCESSES; i++, place += golden_step)
    sum += table[place >> PLACE_SHIFT];
  workspace->table[0] = sum;
  return ACCESSES;
}

// Each thread of a run adds to a copy of its own, so these need no lock.
double cpu_loop_scatter(Workspace *workspace) {
  volatile uint32_t *table = workspace->table;
  uint32_t place = 0;
#pragma GCC unroll 8
  for (int i = 0; i < ACCESSES; i++, place += golden_step)
    table[place >> PLACE_SHIFT] += 1;
  return ACCESSES;
}

double cpu_loop_serial(Workspace *workspace) {
  (void)workspace;
  volatile float unknown = 0.5F;
  float x = unknown, a = unknown;
  for (int i = 0; i < STEPS; i++)
    x = x * a + a;
  unknown = x;
  return 2.0 * STEPS;
}
