#include "lang/base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Under AddressSanitizer, only what has been handed out may be touched, and gaps lie between.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define IS_SANITIZED
#endif
#endif
#if defined(IS_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum { GAP_BYTES = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)0)
enum { GAP_BYTES = 0 };
#endif

enum {
  FIRST_CHUNK_BYTES = 4096,
  CHUNK_BYTES = 256 * 1024,
  HUGE_PAGE_BYTES = 2 << 20,
  LARGE_CHUNK_BYTES = 32 << 20
};

typedef struct Chunk {
  struct Chunk *previous;
  alignas(max_align_t) unsigned char data[];
} Chunk;

struct Arena {
  Chunk *chunks;
  unsigned char *next;
  size_t left, total;
};

static void *allocate_or_exit(size_t bytes) {
  void *memory = calloc(1, bytes);
  if (!memory) {
    fputs("hsc: error: out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

Arena *arena_create(void) {
  return allocate_or_exit(sizeof(Arena));
}

void arena_destroy(Arena *arena) {
  while (arena->chunks) {
    Chunk *previous = arena->chunks->previous;
    free(arena->chunks);
    arena->chunks = previous;
  }
  free(arena);
}

static unsigned char *add_chunk(Arena *arena, size_t bytes) {
  Chunk *chunk = allocate_or_exit(sizeof(Chunk) + bytes);
  chunk->previous = arena->chunks;
  arena->chunks = chunk;
  arena->total += bytes;
  return chunk->data;
}

// A large program spends much of its time on page faults, unless its pages are huge. An arena for
// one small question would spend most of it on clearing a whole chunk.
static void refill(Arena *arena, size_t wanted) {
  arena->left = arena->total < HUGE_PAGE_BYTES || GAP_BYTES > 0 ? CHUNK_BYTES : LARGE_CHUNK_BYTES;
  if (arena->total == 0 && wanted < FIRST_CHUNK_BYTES)
    arena->left = FIRST_CHUNK_BYTES;
  arena->next = add_chunk(arena, arena->left);
  ASAN_POISON_MEMORY_REGION(arena->next, arena->left);
  size_t skipped = -(uintptr_t)arena->next % HUGE_PAGE_BYTES;
  if (arena->left == LARGE_CHUNK_BYTES)
    madvise(arena->next + skipped, LARGE_CHUNK_BYTES - HUGE_PAGE_BYTES, MADV_HUGEPAGE);
}

void *arena_allocate(Arena *arena, size_t bytes) {
  if (bytes > CHUNK_BYTES / 4 && bytes >= arena->left / 2)
    return add_chunk(arena, bytes);
  size_t rounded = (bytes + GAP_BYTES + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
  if (rounded >= arena->left)
    refill(arena, rounded);
  void *memory = arena->next;
  arena->next += rounded;
  arena->left -= rounded;
  ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
  return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t bytes) {
  void *copy = arena_allocate(arena, bytes);
  return bytes ? memcpy(copy, data, bytes) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
  char *copy = arena_allocate(arena, length + 1);
  return length ? memcpy(copy, text, length) : copy;
}

char *arena_format_list(Arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  char usual[512];
  size_t bytes = (size_t)vsnprintf(usual, sizeof usual, format, again) + 1;
  va_end(again);
  if (bytes <= sizeof usual)
    return arena_copy(arena, usual, bytes);
  char *text = arena_allocate(arena, bytes);
  vsnprintf(text, bytes, format, arguments);
  return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_format_list(arena, format, arguments);
  va_end(arguments);
  return text;
}

void *list_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_bytes) {
  if (items && count < *capacity)
    return items;
  *capacity = count ? 2 * count : 4;
  void *larger = arena_allocate(arena, item_bytes * (size_t)*capacity);
  return items ? memcpy(larger, items, item_bytes * (size_t)count) : larger;
}
