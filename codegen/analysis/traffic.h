// How a segment's stages share the work of prefetching what it reads and writes in memory.
#ifndef CODEGEN_ANALYSIS_TRAFFIC_H
#define CODEGEN_ANALYSIS_TRAFFIC_H

#include "codegen/analysis/stage.h"

// The cache lines that the stage should fetch for each pixel. Those that compute more take more.
// It is 0 where the segment does not go through images row by row.
double lines_per_pixel(Arena *arena, const Segment *segment, const Instruction *stage);

#endif
