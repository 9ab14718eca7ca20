// An array in memory with any strides, as a library's caller describes it.
#ifndef RT_EMBED_STRIDED_H
#define RT_EMBED_STRIDED_H

#include "rt/engine/hatch.h"
#include "rt/session.h"

// It always has HS_MAX_RANK axes, outermost first. Those that the slot lacks come first.
typedef struct hs_strided {
  unsigned char *data;
  int64_t sizes[HS_MAX_RANK];
  ptrdiff_t strides[HS_MAX_RANK];
  size_t element_bytes;
} hs_strided;

// What the caller's item says of a slot. A stride of 0 follows on from the axis inside it.
hs_strided hs_strided_of(const hs_slot *slot, const void *item);
// An array with no gaps. `sizes` has one for each of the slot's own axes.
hs_strided hs_strided_packed(const hs_slot *slot, void *data, const int64_t *sizes);
hs_strided hs_strided_of_part(const hs_slot *slot, const hs_parcel_part *part);

static inline const int64_t *hs_strided_sizes(const hs_strided *array, const hs_slot *slot) {
  return array->sizes + HS_MAX_RANK - slot->rank;
}

// -1 if a size is negative, or if there are more than the engine counts.
int64_t hs_strided_bytes(const hs_strided *array);

// These write into the caller's item: the sizes alone, and all of it.
void hs_strided_tell_sizes(const hs_strided *array, const hs_slot *slot, void *item);
void hs_strided_tell(const hs_strided *array, const hs_slot *slot, void *item);

// The part of a array of one axis that has `count` elements from `first` on.
hs_strided hs_strided_part(hs_strided array, int64_t first, int64_t count);

// Both have the same sizes.
void hs_strided_copy(const hs_strided *to, const hs_strided *from);

#endif
