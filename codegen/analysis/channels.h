// Foralls that do the same to each channel of interleaved pixels, and never mix channels. Such a
// row is simply a longer row of samples, whose vectors need no shuffles.
#ifndef CODEGEN_ANALYSIS_CHANNELS_H
#define CODEGEN_ANALYSIS_CHANNELS_H

#include "codegen/ir/build.h"

typedef struct Channels {
  int count;
  const Instruction *forall; // does the first channel only
} Channels;

// For an innermost forall. The count is 1, with the forall itself, unless it is of that kind. If it
// is, then in its interior the index serves only as the last subscript of whole pixels.
Channels find_channels(Arena *arena, Values *values, const Instruction *forall);

// An interleaved image alone, or a plane for each channel.
typedef struct Planes {
  Array *of[MAX_LANES];
} Planes;

typedef LIST(Planes) PlanesList;

// For a stage whose iterations each walk along a line of pixels. Another channel's code is the
// first's with `images` moved on by that many scalars, or by that many planes.
Channels find_channels_of_lines(Arena *arena, const Instruction *stage, PlanesList *images);

// How many scalars make one of the array's elements; 1 if they are not of one type.
int channel_count(const Array *array);

#endif
