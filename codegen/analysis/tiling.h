// Tiling of a forall over firings. Where the windows of neighbouring firings lie far apart, or
// overlap, the CPU transposes them into tiles: each lane gets a strip of the stream, and every peek
// and push is then one aligned vector.
#ifndef CODEGEN_ANALYSIS_TILING_H
#define CODEGEN_ANALYSIS_TILING_H

#include "codegen/ir/build.h"

typedef struct Tile {
  const Array *tape;
  Value *start; // where the items of firing 0 begin
  int64_t item_bytes;
  int scalar_bytes;
  bool is_output;
} Tile;

typedef struct Tiling {
  Instruction *forall; // a copy, whose subscripts on the tapes count from the firing's first item
  LIST(Tile) tiles;
} Tiling;

// Returns NULL if the stage is no forall over firings, or is better off without tiles.
const Tiling *find_tiling(Module *module, const Instruction *stage);
// NULL if the array is no tape, or there is no tiling.
const Tile *tile_of(const Tiling *tiling, const Array *array);

// Whether the loop only sums floats from a tape. It is then faster as a loop over several firings
// at once than unrolled.
bool is_sum_over_window(Arena *arena, const Instruction *loop);

#endif
