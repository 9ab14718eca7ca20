#include "rt/engine/pool.h"

#include <stdlib.h>

enum { SMALLEST_LOG = 8, ALWAYS_KEPT_BYTES = 32 << 20 };

// There are four classes to each doubling, so a block is at most a quarter too large.
static int class_of(int64_t bytes) {
  uint64_t below = (uint64_t)hs_larger(bytes, (1 << SMALLEST_LOG) + 1) - 1;
  int log = 63 - __builtin_clzll(below);
  return 4 * (log - SMALLEST_LOG) + (int)(below >> (log - 2) & 3);
}

static int64_t capacity_of(int size_class) {
  return (int64_t)(5 + size_class % 4) << (size_class / 4 + SMALLEST_LOG - 2);
}

void hs_pool_create(hs_pool *pool, hs_device *device, bool is_pinned) {
  *pool = (hs_pool){
      .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP, .device = device, .is_pinned = is_pinned};
}

// Frees blocks, of the classes that have been out of use longest, until at most `bytes` are kept.
static void shrink(hs_pool *pool, int64_t bytes) {
  for (;;) {
    pthread_mutex_lock(&pool->lock);
    int oldest = -1;
    for (int i = 0; i < HS_SIZE_CLASSES && pool->kept_bytes > bytes; i++)
      if (pool->classes[i].blocks &&
          (oldest < 0 || pool->classes[i].last_use < pool->classes[oldest].last_use))
        oldest = i;
    hs_block *block = oldest < 0 ? NULL : pool->classes[oldest].blocks;
    if (block) {
      pool->classes[oldest].blocks = block->next;
      pool->kept_bytes -= block->capacity;
    }
    pthread_mutex_unlock(&pool->lock);
    if (!block)
      return;
    pool->device->class->release(pool->device, block);
    free(block);
  }
}

int64_t hs_pool_lent_bytes(hs_pool *pool) {
  pthread_mutex_lock(&pool->lock);
  int64_t bytes = pool->lent_bytes;
  pthread_mutex_unlock(&pool->lock);
  return bytes;
}

void hs_pool_trim(hs_pool *pool) {
  shrink(pool, 0);
}

void hs_pool_destroy(hs_pool *pool) {
  if (!pool->device)
    return;
  hs_pool_trim(pool);
  pthread_mutex_destroy(&pool->lock);
}

static void count_loan(hs_pool *pool, hs_block *block) {
  block->loan = ++pool->clock;
  pool->lent_bytes += block->capacity;
  pool->most_lent_bytes = hs_larger(pool->most_lent_bytes, pool->lent_bytes);
}

static hs_block *allocate(hs_pool *pool, int64_t capacity) {
  hs_block *block = malloc(sizeof *block);
  if (!block)
    return NULL;
  *block = (hs_block){.capacity = capacity, .is_pinned = pool->is_pinned, .pool = pool};
  if (!pool->device->class->allocate(pool->device, block)) {
    free(block);
    return NULL;
  }
  pool->allocations++;
  pthread_mutex_lock(&pool->lock);
  count_loan(pool, block);
  pthread_mutex_unlock(&pool->lock);
  return block;
}

hs_block *hs_pool_take(hs_pool *pool, int64_t bytes) {
  int size_class = class_of(bytes);
  if (size_class >= HS_SIZE_CLASSES)
    return NULL;
  pthread_mutex_lock(&pool->lock);
  hs_block *block = pool->classes[size_class].blocks;
  pool->classes[size_class].last_use = ++pool->clock;
  if (block) {
    pool->classes[size_class].blocks = block->next;
    pool->kept_bytes -= block->capacity;
    count_loan(pool, block);
  }
  // The pool grows only here, so this bounds it by a multiple of what the program needs at once.
  int64_t allowance = ALWAYS_KEPT_BYTES + pool->most_lent_bytes;
  pthread_mutex_unlock(&pool->lock);
  if (block)
    return block;
  shrink(pool, allowance);
  block = allocate(pool, capacity_of(size_class));
  if (block)
    return block;
  hs_pool_trim(pool);
  return allocate(pool, capacity_of(size_class));
}

void hs_pool_give(hs_block *block) {
  if (!block)
    return;
  hs_pool *pool = block->pool;
  int size_class = class_of(block->capacity);
  pthread_mutex_lock(&pool->lock);
  block->loan = 0;
  block->next = pool->classes[size_class].blocks;
  pool->classes[size_class].blocks = block;
  pool->kept_bytes += block->capacity;
  pool->lent_bytes -= block->capacity;
  pthread_mutex_unlock(&pool->lock);
}
