// Which of a forall's comparisons are about the ends of its row, and so go one way for all but a
// few iterations. This is a guess at what is fast. Nothing is wrong if it errs.
#ifndef CODEGEN_ANALYSIS_MARGINS_H
#define CODEGEN_ANALYSIS_MARGINS_H

#include "codegen/ir/build.h"

typedef struct Margins {
  const Instruction *forall;
  ValueList widths;  // its count, and the widths of the arrays that its index runs along
  ValueList reaches; // what subscripts add to its index, such as a radius
} Margins;

typedef enum Place { NOWHERE_NEAR, NEAR_START, NEAR_END } Place;

Margins find_margins(Arena *arena, const Instruction *forall);

// Where `value`, if it rises with the index, passes `bound`.
Place place_of(const Margins *margins, const Value *value, const Value *bound);

#endif
