// What kinds of operation a stage is made of: the static features that the planner works from.
#ifndef CODEGEN_ANALYSIS_MIX_H
#define CODEGEN_ANALYSIS_MIX_H

#include "codegen/ir/build.h"
#include "rt/program.h"

// Is told how many operations of a kind an instruction stands for, in one index of the stage. If it
// has `iterate`, that is told how many iterations each forall makes.
typedef struct Counter {
  void *self;
  void (*count)(void *self, const Instruction *instruction, hs_mix_kind kind, double times);
  void (*iterate)(void *self, const Instruction *forall, double times);
} Counter;

// `lanes` is the forall whose iterations run side by side: the stage itself, or one inside it.
// Returns all the operations.
double count_mix(Module *module, const Instruction *stage, const Instruction *lanes,
                 Counter counter);
hs_mix mix_from_counts(const double counts[HS_MIX_KINDS], double all);

// What the vector code of one forall has for each iteration.
typedef struct Effort {
  const Instruction *forall;
  double counts[HS_MIX_KINDS];
} Effort;

typedef LIST(Effort) Efforts;

// The two together, with the efforts of the stage's foralls.
hs_mix find_mix(Module *module, const Instruction *stage, const Instruction *lanes,
                const Efforts *efforts);

#endif
