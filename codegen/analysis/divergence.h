// Divergence: how each value in a forall differs between the iterations that run side by side as
// the lanes of a vector. Uniform values stay scalar, affine ones give dense or strided accesses,
// and a branch or loop on anything but a uniform value needs a mask.
#ifndef CODEGEN_ANALYSIS_DIVERGENCE_H
#define CODEGEN_ANALYSIS_DIVERGENCE_H

#include "codegen/analysis/margins.h"
#include "codegen/analysis/tiling.h"

typedef enum Variation { UNIFORM, AFFINE, DIVERGENT } Variation;

typedef struct Spread {
  Variation variation;
  int64_t stride; // from one lane to the next; 0 unless AFFINE
} Spread;

// `index`, which is affine, must be inside `size`, or at most `apron` outside.
typedef struct Border {
  Value *index, *size;
  int64_t stride;
  int apron;
} Border;

// An expression that the forall does not affect. A pinned value stands for it in the interior, so
// that no simplification there takes it apart: a kernel has only the whole.
typedef struct Input {
  Value *outside, *inside;
} Input;

typedef struct CellLanes {
  bool is_divergent;
  Range range;
  const Instruction *region; // the innermost masked branch or loop around its declaration
} CellLanes;

// The analysis is of the forall's interior: the iterations for which all `borders` hold. There the
// views' edges, the bounds checks on affine subscripts and the program's own tests for the edges
// fall away.
typedef struct Divergence {
  Arena *arena;
  Values *values;
  const Instruction *forall;
  const Tiling *tiling;   // or NULL
  const Segment *segment; // whose line buffers' aprons count, or NULL
  Margins margins;
  LIST(Border) borders;
  LIST(Input) inputs;
  ValueTable interiors, spreads, divergent_results;
  IdTable cells;       // CellLanes of each cell that the body declares
  IdTable lane_arrays; // not NULL for the arrays that it declares: each lane has its own
  bool changed;
} Divergence;

// With a tiling, neighbouring lanes are not neighbouring iterations, and each has its own tapes.
Divergence *analyse_divergence(Arena *arena, Values *values, const Instruction *forall,
                               const Tiling *tiling, const Segment *segment);

// One of the body's values as it is in the interior. The functions below take such values.
Value *in_interior(Divergence *divergence, Value *value);
Access access_in_interior(Divergence *divergence, const Access *access);
Spread spread_of(Divergence *divergence, Value *value);
// How the address differs between lanes, in bytes.
Spread address_spread(Divergence *divergence, const Access *access);
// An affine value in the lane whose index is 0.
Value *at_index_zero(Divergence *divergence, Value *value);

// Whether lanes may disagree on a DO_IF, or leave a loop at different times.
bool needs_mask(Divergence *divergence, const Instruction *instruction);
CellLanes *cell_lanes(Divergence *divergence, const Cell *cell);
bool is_lane_array(Divergence *divergence, const Array *array);
// Returns a new pinned value that differs between lanes.
Value *divergent_value(Divergence *divergence, Scalar type, Range range);

#endif
