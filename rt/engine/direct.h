// Launches that are too small to plan. A sample-by-sample filter may make several for each item,
// so they run at once, as a call on the host thread.
#ifndef RT_ENGINE_DIRECT_H
#define RT_ENGINE_DIRECT_H

#include "rt/program.h"

bool hs_is_direct(const hs_context *context, const hs_segment *segment, int32_t extent,
                  const hs_array_argument *arrays, const hs_scalar *scalars);

// As hs_launch(), for a launch that hs_is_direct() accepts.
bool hs_launch_directly(hs_context *context, const hs_segment *segment, int32_t extent,
                        const hs_array_argument *arrays, const hs_scalar *scalars);

#endif
