// Values of an image's stage that are one expression at different offsets: `f(y, x - 1)` is what
// the pixel to the left computes as `f(y, x)`.
#ifndef CODEGEN_OPT_LIKENESS_H
#define CODEGEN_OPT_LIKENESS_H

#include "codegen/opt/new_stage.h"

enum { CHANNEL = AXIS_COUNT, OFFSET_COUNT };

typedef struct Likeness {
  const Value *shape;        // only a key: equal for values that are alike
  int offsets[OFFSET_COUNT]; // the least that it reads
  bool has[OFFSET_COUNT];
  bool is_position; // an index of the stage, plus what is the same for all pixels
  bool has_loads;
} Likeness;

typedef struct Likenesses {
  Module *module;
  ImageStage *stage;
  ValueTable loads; // for a result, its load, if that is of an input and every pixel makes it
  ValueTable known;
  Values shapes;
  IdTable edges[AXIS_COUNT]; // for each array, the first of its subscripts that has an edge
} Likenesses;

Likenesses *find_likenesses(Module *module, Arena *arena, ImageStage *stage);

// NULL if another pixel could not compute the value.
const Likeness *likeness_of(Likenesses *likenesses, Value *value);

// Builds a value that has a likeness, as the pixel at `indices` computes it. That may be anywhere:
// no load passes an edge. `built` holds what was built before for the same indices.
Value *build_at(Builder *builder, Likenesses *likenesses, Value *value,
                Value *const indices[AXIS_COUNT], ValueTable *built);

#endif
