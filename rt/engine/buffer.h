// Buffers, as the engine sees them. A buffer has a block at each location where it is used: the
// host, or a device. It knows which bytes are valid where, and which commands still use them.
// Only the host thread calls these functions, and those that return false or NULL record why.
#ifndef RT_ENGINE_BUFFER_H
#define RT_ENGINE_BUFFER_H

#include "rt/engine/spans.h"
#include "rt/plan/plan.h"

// The unfinished reads, or writes, of one timeline at one location.
typedef struct hs_use {
  hs_mark mark;
  hs_range range;
  int location;
  bool is_write;
} hs_use;

struct hs_buffer {
  // The host's copy, while the host may read or write all of it with no more ado. Otherwise NULL.
  unsigned char *readable, *writable;
  int references;   // commands hold none: a released buffer is kept until its uses end
  bool is_borrowed; // the host's block is another's, and is never written
  int64_t bytes;
  hs_spans valid;
  hs_use *uses;
  int use_count, use_capacity;
  hs_block *blocks[HS_MAX_DEVICES];

  int64_t item;              // the one that last wrote it, or first read it, in a launch; or 0
  int64_t writer;            // the serial number of the last launch that wrote it
  hs_plan_entry *written_by; // and its entry, if it has one
  hs_plan_entry *used_by;    // the last to read or write it
  hs_datum *datum;           // NULL for what the host made, until a launch reads it
  hs_buffer *next;
};

// About what a buffer on the host takes besides its bytes.
enum { HS_BUFFER_OVERHEAD = 3 * HS_SLACK };

// A buffer with one reference, whose bytes have no value yet. `bytes` is positive.
hs_buffer *hs_buffer_new(hs_context *context, int64_t bytes);
// A buffer whose bytes are in a host block. Unless that is borrowed, it is taken, even on failure.
hs_buffer *hs_buffer_wrap(hs_context *context, hs_block *block, int64_t bytes, bool is_borrowed);

static inline hs_buffer *hs_buffer_retain(hs_buffer *buffer) {
  if (buffer)
    buffer->references++;
  return buffer;
}

void hs_buffer_release(hs_context *context, hs_buffer *buffer);
// Recycles the released buffers that no command uses any more.
void hs_buffer_collect(hs_context *context);
// Frees every released buffer. Nothing may be in flight.
void hs_buffer_free_all(hs_context *context);

static inline bool hs_buffer_is_shared(const hs_buffer *buffer) {
  return buffer->references > 1 || buffer->is_borrowed;
}

// Whether the host could read it without a transfer or a wait.
bool hs_buffer_is_at_hand(const hs_context *context, const hs_buffer *buffer);

// The buffer's block at a location, allocated on first use. NULL, with nothing recorded, if there
// is no memory there.
hs_block *hs_buffer_block(hs_context *context, hs_buffer *buffer, int location);
// Gives a buffer that has no host block one that is not pinned, since pinning is slow to set up.
void hs_buffer_keep_home(hs_context *context, hs_buffer *buffer);
// Gives a buffer that has no host block that of a released one, which is free once `passed` is
// reached. So a chain of launches goes back and forth between two blocks that stay in the cache.
void hs_buffer_inherit(hs_context *context, hs_buffer *buffer, hs_mark passed);

// Adds to `fence` what must finish before a range may be read, or written, at a location. Every
// write is announced in this way.
void hs_buffer_await(const hs_buffer *buffer, int location, hs_range range, bool is_write,
                     hs_fence *fence);
// Notes that a command uses the buffer. It does not change what is valid.
bool hs_buffer_note(hs_context *context, hs_buffer *buffer, hs_use use);
// Notes that a range now has a new value, which is at one location alone.
bool hs_buffer_overwrite(hs_context *context, hs_buffer *buffer, int location, hs_range range);

// Drops the host's copy of a buffer, which may be NULL, from the caches, where a processor can.
void hs_buffer_evict(const hs_buffer *buffer);

// Whether none of its bytes is stored anywhere yet.
bool hs_buffer_is_blank(const hs_buffer *buffer);

#endif
