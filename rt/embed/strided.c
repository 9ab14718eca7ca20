#include "rt/embed/strided.h"

#include <string.h>

enum { LAST = HS_MAX_RANK - 1, WORD = 8 };
_Static_assert(HS_MAX_RANK == 3 && sizeof(ptrdiff_t) == WORD, "see hs_slot");

static size_t size_offset(const hs_slot *slot, int axis) {
  return slot->offset + WORD * (size_t)(1 + LAST - axis);
}

static size_t stride_offset(const hs_slot *slot, int axis) {
  return slot->offset + WORD * (size_t)(2 * slot->rank - (LAST - axis));
}

// The sizes are not yet checked, so the products may wrap.
static void fill_strides(hs_strided *array) {
  size_t next = array->element_bytes;
  for (int axis = LAST; axis >= 0; axis--) {
    if (array->strides[axis] == 0)
      array->strides[axis] = (ptrdiff_t)next;
    size_t stride = (size_t)array->strides[axis];
    next = (array->strides[axis] < 0 ? -stride : stride) * (size_t)array->sizes[axis];
  }
}

hs_strided hs_strided_of(const hs_slot *slot, const void *item) {
  unsigned char *bytes = (unsigned char *)item;
  hs_strided array = {bytes + slot->offset, {1, 1, 1}, .element_bytes = slot->element_bytes};
  if (slot->rank > 0)
    memcpy(&array.data, bytes + slot->offset, sizeof array.data);
  for (int axis = HS_MAX_RANK - slot->rank; axis <= LAST; axis++) {
    memcpy(&array.sizes[axis], bytes + size_offset(slot, axis), WORD);
    memcpy(&array.strides[axis], bytes + stride_offset(slot, axis), WORD);
  }
  fill_strides(&array);
  return array;
}

hs_strided hs_strided_packed(const hs_slot *slot, void *data, const int64_t *sizes) {
  hs_strided array = {data, {1, 1, 1}, .element_bytes = slot->element_bytes};
  for (int axis = 0; axis < slot->rank && axis < HS_MAX_RANK; axis++)
    array.sizes[HS_MAX_RANK - slot->rank + axis] = sizes[axis];
  fill_strides(&array);
  return array;
}

hs_strided hs_strided_of_part(const hs_slot *slot, const hs_parcel_part *part) {
  return hs_strided_packed(slot, part->data,
                           (int64_t[]){part->sizes[0], part->sizes[1], part->sizes[2]});
}

int64_t hs_strided_bytes(const hs_strided *array) {
  int64_t bytes = (int64_t)array->element_bytes;
  for (int axis = 0; axis <= LAST; axis++)
    if (array->sizes[axis] < 0 || __builtin_mul_overflow(bytes, array->sizes[axis], &bytes))
      return -1;
  return bytes;
}

void hs_strided_tell_sizes(const hs_strided *array, const hs_slot *slot, void *item) {
  for (int axis = HS_MAX_RANK - slot->rank; axis <= LAST; axis++)
    memcpy((char *)item + size_offset(slot, axis), &array->sizes[axis], WORD);
}

void hs_strided_tell(const hs_strided *array, const hs_slot *slot, void *item) {
  memcpy((char *)item + slot->offset, &array->data, sizeof array->data);
  hs_strided_tell_sizes(array, slot, item);
  for (int axis = HS_MAX_RANK - slot->rank; axis <= LAST; axis++)
    memcpy((char *)item + stride_offset(slot, axis), &array->strides[axis], WORD);
}

hs_strided hs_strided_part(hs_strided array, int64_t first, int64_t count) {
  array.data += first * array.strides[LAST];
  array.sizes[LAST] = count;
  return array;
}

// A constant size lets the compiler do without a call for each element.
#define HS_COPY_EACH(bytes)                                                                        \
  for (int64_t i = 0; i < count; i++)                                                              \
  memcpy(to + i * to_stride, from + i * from_stride, bytes)

static void copy_row(unsigned char *to, ptrdiff_t to_stride, const unsigned char *from,
                     ptrdiff_t from_stride, int64_t count, size_t bytes) {
  if (to_stride == (ptrdiff_t)bytes && from_stride == to_stride)
    memcpy(to, from, (size_t)count * bytes);
  else if (bytes == 1)
    HS_COPY_EACH(1);
  else if (bytes == 3)
    HS_COPY_EACH(3);
  else if (bytes == 4)
    HS_COPY_EACH(4);
  else
    HS_COPY_EACH(bytes);
}

void hs_strided_copy(const hs_strided *to, const hs_strided *from) {
  if (hs_strided_bytes(to) == 0)
    return;
  for (int64_t layer = 0; layer < to->sizes[0]; layer++)
    for (int64_t row = 0; row < to->sizes[1]; row++)
      copy_row(to->data + layer * to->strides[0] + row * to->strides[1], to->strides[LAST],
               from->data + layer * from->strides[0] + row * from->strides[1], from->strides[LAST],
               to->sizes[LAST], to->element_bytes);
}
