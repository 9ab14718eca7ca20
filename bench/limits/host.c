// `host THREADS` measures memcpy and fused multiply-adds. Each line is a name and one rate a
// second.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The threads together copy more than any cache holds, in pieces the size of a 4K frame.
enum { ROUNDS = 5, MAX_THREADS = 1024, PIECE = 3840 * 2160, PIECES = 48 };
enum { CHAINS = 12, STEPS = 10 * 1000 * 1000 };

#if defined __AVX512F__
enum { LANES = 16 };
#elif defined __AVX__
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif
typedef float Vector __attribute__((vector_size(sizeof(float) * LANES)));

static long thread_count;
static pthread_barrier_t barrier;

static double meet(void) {
  pthread_barrier_wait(&barrier);
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void report(const void *is_leader, const char *name, double each, double start) {
  double seconds = meet() - start;
  if (is_leader)
    printf("%s %.0f\n", name, each * (double)thread_count / seconds);
}

// Enough independent chains to hide the latency on two units.
static void multiply_and_add(void) {
  volatile float unknown = 0.5F;
  float factor = unknown;
  Vector sums[CHAINS];
  for (int k = 0; k < CHAINS; k++)
    sums[k] = (Vector){0} + unknown;
  for (int step = 0; step < STEPS; step++) {
#pragma GCC unroll 12
    for (int k = 0; k < CHAINS; k++)
      sums[k] = sums[k] * factor + factor;
  }
  for (int k = 0; k < CHAINS; k++)
    for (int lane = 0; lane < LANES; lane++)
      unknown = sums[k][lane];
}

static void *measure(void *is_leader) {
  size_t bytes = (size_t)((PIECES + thread_count - 1) / thread_count) * PIECE;
  char *memory = malloc(2 * bytes);
  if (!memory)
    abort();
  memset(memory, 1, 2 * bytes);
  void *(*volatile copy)(void *, const void *, size_t) = memcpy; // so that the copies are made
  for (int round = 0; round < ROUNDS; round++) {
    double start = meet();
    for (size_t at = 0; at < 4 * bytes; at += PIECE)
      copy(memory + bytes + at % bytes, memory + at % bytes, PIECE);
    report(is_leader, "memcpy", 4 * (double)bytes, start);
    start = meet();
    multiply_and_add();
    report(is_leader, "fma", 2.0 * LANES * CHAINS * STEPS, start);
  }
  free(memory);
  return NULL;
}

int main(int argc, char **argv) {
  thread_count = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
  if (thread_count < 1 || thread_count > MAX_THREADS)
    return 2;
  pthread_t threads[MAX_THREADS] = {0};
  pthread_barrier_init(&barrier, NULL, (unsigned)thread_count);
  for (int i = 1; i < thread_count; i++)
    if (pthread_create(&threads[i], NULL, measure, NULL) != 0)
      return 1;
  measure(&barrier);
  for (int i = 1; i < thread_count; i++)
    pthread_join(threads[i], NULL);
  return 0;
}
