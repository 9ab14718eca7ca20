// Moves and copies the bytes of buffers. Each function only issues commands, and does not wait.
// Those that return false have recorded why.
#ifndef RT_ENGINE_RESIDENCY_H
#define RT_ENGINE_RESIDENCY_H

#include "rt/engine/buffer.h"

// Makes a range valid at a location, moving only what is missing there.
bool hs_buffer_fetch(hs_context *context, hs_buffer *buffer, int location, hs_range range);

// Copies `range` of `from` to `offset` in `to`, without moving it: at those of the `preferred`
// places where it is valid, or else at one other.
bool hs_buffer_copy(hs_context *context, hs_buffer *to, int64_t offset, hs_buffer *from,
                    hs_range range, unsigned preferred);

// Replaces a shared buffer with a copy. The `doomed` ranges, which are in order, are about to be
// overwritten and are left out.
bool hs_buffer_unshare(hs_context *context, hs_buffer **buffer, unsigned preferred,
                       const hs_range *doomed, int count);

// Fills a device's copy of a reduction with the identity.
bool hs_buffer_start_reduction(hs_context *context, hs_buffer *partial, int location,
                               const hs_array_use *use);
// Combines a device's copy into the reduction's buffer, on the host.
bool hs_buffer_end_reduction(hs_context *context, hs_buffer *total, hs_buffer *partial,
                             const hs_array_use *use);

#endif
