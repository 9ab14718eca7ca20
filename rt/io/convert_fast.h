// The conversions that 8-bit video and photographs need, in vectorised loops.
#ifndef RT_IO_CONVERT_FAST_H
#define RT_IO_CONVERT_FAST_H

#include "rt/io/layout.h"

// Does what hs_convert does, or returns false if it has no loop for these layouts.
bool hs_convert_fast(const hs_layout *from, const void *const *source, const hs_layout *to,
                     void *const *target, bool is_full_range);

#endif
