// Prefetching for a segment that runs in strips. Left to itself, the hardware would fetch in bursts
// and stop at each page's end. Instead the stages share out what the next strip will read and
// write, and fetch it at an even pace while they compute.
#ifndef RT_DEVICE_FORESIGHT_H
#define RT_DEVICE_FORESIGHT_H

#include "rt/device/device.h"

typedef struct hs_stage_foresight {
  int64_t fetches_in_row;
  hs_lookahead ahead; // for the coming call
} hs_stage_foresight;

typedef struct hs_array_foresight {
  hs_rows reached;    // the rows that the latest strip was the first to touch
  hs_lookahead ahead; // as many again, after them
} hs_array_foresight;

// One thread's, kept from task to task. It starts zeroed.
typedef struct hs_foresight {
  int stage_capacity, array_capacity;
  hs_stage_foresight *stages;
  hs_array_foresight *arrays;
} hs_foresight;

// False if memory ran out.
bool hs_foresight_begin(hs_foresight *foresight, const hs_task *task);
// Sets each stage's `ahead`, given the strip's footprints and the rows that each stage computes.
void hs_foresee(hs_foresight *foresight, const hs_task *task, const hs_footprint *footprints,
                const hs_rows *rows);
void hs_foresight_free(hs_foresight *foresight);

#endif
