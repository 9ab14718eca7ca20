// The arithmetic of HS_REDUCE arrays. It is exact, so copies may be combined in any order.
#ifndef RT_DEVICE_REDUCTION_H
#define RT_DEVICE_REDUCTION_H

#include "rt/program.h"

// Eight bytes of identity elements.
uint64_t hs_reduction_identity(const hs_array_use *use);
// `to` is aligned to an element.
void hs_reduction_fill(const hs_array_use *use, void *to, int64_t bytes);
void hs_reduction_combine(const hs_array_use *use, void *to, const void *from, int64_t bytes);

#endif
