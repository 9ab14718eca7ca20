// Keeps released blocks of one kind of memory for reuse, by size class. Any thread may call it.
#ifndef RT_ENGINE_POOL_H
#define RT_ENGINE_POOL_H

#include "rt/device/device.h"

enum { HS_SIZE_CLASSES = 4 * 44 };

typedef struct hs_pool {
  pthread_mutex_t lock;
  hs_device *device;
  bool is_pinned;
  int64_t kept_bytes, lent_bytes, most_lent_bytes;
  int64_t clock;
  _Atomic int64_t allocations;
  struct {
    hs_block *blocks;
    int64_t last_use;
  } classes[HS_SIZE_CLASSES];
} hs_pool;

void hs_pool_create(hs_pool *pool, hs_device *device, bool is_pinned);
// Every block must have been given back. Accepts a zeroed pool.
void hs_pool_destroy(hs_pool *pool);

// A block of at least `bytes`, with any content. NULL if memory ran out.
hs_block *hs_pool_take(hs_pool *pool, int64_t bytes);
// Returns a block, which may be NULL, to the pool that it came from. Nothing may still use it.
void hs_pool_give(hs_block *block);
int64_t hs_pool_lent_bytes(hs_pool *pool);
// Frees the blocks that are kept.
void hs_pool_trim(hs_pool *pool);

#endif
