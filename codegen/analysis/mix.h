// What kinds of operation a stage is made of: the static features that the planner works from.
#ifndef CODEGEN_ANALYSIS_MIX_H
#define CODEGEN_ANALYSIS_MIX_H

#include "codegen/ir/build.h"
#include "rt/program.h"

// `lanes` is the forall whose iterations run side by side: the stage itself, or one inside it.
hs_mix find_mix(Module *module, const Segment *segment, const Instruction *stage,
                const Instruction *lanes);

#endif
