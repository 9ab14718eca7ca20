// Stages whose iterations each walk along a line of an image: recurrences, scans and transposes.
//
// On the CPU each lane takes a line. Columns lie side by side already. Rows are transposed into a
// tile, where they do too, and an array that only carries a line from one loop to the next becomes
// a tile and never reaches memory.
#ifndef CODEGEN_ANALYSIS_LINES_H
#define CODEGEN_ANALYSIS_LINES_H

#include "codegen/ir/build.h"

typedef struct LineTile {
  Access shape; // of one lane's line. Its array stands for the tile, and each lane has its own.
  Access start; // the row that an iteration uses, with no more subscripts than select it
  Value *row;   // the last of those, or NULL if the line stays in the tile
  int64_t step; // from one iteration's row to the next one's
  int scalar_bytes;
  bool is_read, is_written; // in its own array
} LineTile;

// Which of the access's subscripts counts rows: the first, unless that is a constant plane's.
int row_axis(const Access *access);

typedef struct Lines {
  Instruction *forall; // a copy of the stage that uses the tiles, with no forall inside it
  int channels;        // above 1, the copy does the first channel, and a lane is a sample
  LIST(LineTile) tiles;
  bool walks_columns; // its loops use images as they lie, too
} Lines;

// Returns NULL if the stage is of another shape.
const Lines *find_lines(Module *module, const Segment *segment, const Instruction *stage);

#endif
