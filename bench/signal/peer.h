// What the peers in C share. Like a built program, `PEER INPUT` writes its results to standard
// output, and `PEER INPUT --bench N` reports the time of N passes. `PEER --version` names the peer.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Peer {
  const char *version;
  size_t item_size;
  // Runs once, and is not timed. May be NULL.
  void (*prepare)(const void *items, size_t count);
  // Goes over the input once, and writes the results unless `output` is NULL.
  void (*pass)(const void *items, size_t count, FILE *output);
} Peer;

static inline void *allocate(size_t size) {
  void *memory = aligned_alloc(64, (size / 64 + 1) * 64);
  if (!memory)
    abort();
  return memory;
}

static inline void *load(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  long end = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  if (end < 0 || fseek(file, 0, SEEK_SET) != 0) {
    perror(path);
    exit(1);
  }
  void *data = allocate((size_t)end);
  *size = fread(data, 1, (size_t)end, file);
  fclose(file);
  return data;
}

static inline double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline int run_peer(Peer peer, int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "--version") == 0)
    return puts(peer.version) < 0;
  bool is_timed = argc == 4 && strcmp(argv[2], "--bench") == 0;
  if (argc != 2 && !is_timed) {
    fprintf(stderr, "usage: %s INPUT [--bench N]\n", argv[0]);
    return 2;
  }
  size_t size = 0;
  void *items = load(argv[1], &size);
  size_t count = size / peer.item_size;
  if (peer.prepare)
    peer.prepare(items, count);
  peer.pass(items, count, is_timed ? NULL : stdout); // this is the warm-up too
  if (is_timed) {
    size_t passes = strtoul(argv[3], NULL, 10);
    double start = now();
    for (size_t pass = 0; pass < passes; pass++)
      peer.pass(items, count, NULL);
    printf("bench: %zu items in %.9f s\n", passes * count, now() - start);
  }
  free(items);
  return fflush(stdout) != 0;
}
