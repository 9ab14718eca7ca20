// Stands in for examples/kernels/frames.c, and streams from memory to memory as --bench does: a
// buffer is filled from standard input when it is first seen, and results are dropped. It warms up,
// times a stretch, and prints as --bench does.
#include "examples/kernels/frames.h"

#include <stdatomic.h>
#include <time.h>

enum { MOST_BUFFERS = 256 };
static const double WARM_UP_SECONDS = 0.4, TIMED_SECONDS = 0.4;

static atomic_bool has_ended;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

bool read_frame(void *frames, void *frame) {
  static void *seen[MOST_BUFFERS];
  const Frames *from = frames;
  int place = 0;
  while (place < MOST_BUFFERS && seen[place] && seen[place] != frame)
    place++;
  if (place < MOST_BUFFERS && !seen[place]) {
    seen[place] = frame;
    rewind(from->file);
    return fread(frame, from->bytes, 1, from->file) == 1;
  }
  return !has_ended;
}

bool write_frame(void *frames, const void *frame) {
  (void)frames, (void)frame;
  static double first, start;
  static long count;
  double time = now();
  first = first > 0 ? first : time;
  count += start > 0;
  if (start == 0 && time - first > WARM_UP_SECONDS)
    start = time;
  if (start > 0 && time - start > TIMED_SECONDS && !has_ended) {
    printf("bench: %ld items in %.6f s\n", count, time - start);
    has_ended = true;
  }
  return true;
}
