// The passes over a routine. Those that return a bool say whether they changed anything; the
// routine must then be simplified before another pass looks at it.
#ifndef CODEGEN_OPT_PASSES_H
#define CODEGEN_OPT_PASSES_H

#include "codegen/ir/build.h"

// Rebuilds the routine, following what is known of each cell and array: it folds constants, unrolls
// short loops, turns small branches into selections, and drops repeated loads and checks.
// Afterwards a loop reads no outer cell that it does not also set.
void simplify(Module *module, Routine *routine);

// Removes what has no effect.
void prune(Routine *routine);

// Writes a loop's counters in terms of its index, and finds how often it runs.
bool find_induction(Module *module, Routine *routine);

// Spells out copies between small arrays, and all copies inside foralls, as loops.
bool expand_copies(Module *module, Routine *routine);

// Replaces each small array whose subscripts are all constant by cells.
bool promote_arrays(Module *module, Routine *routine);

// Stores each local array of integers in the narrowest type that holds its values.
bool narrow_arrays(Module *module, Routine *routine);

// Stores images of vectors as a plane for each lane. For those of the state it changes every
// routine, in a way that needs no simplifying.
bool split_planes(Module *module, Routine *routine);

// Gives planes to a stencil that mixes the channels of an interleaved image.
bool copy_to_planes(Module *module, Routine *routine);

// Finds the ranges of the sums that loops in stages take, and takes exact float sums as integers.
bool bound_sums(Module *module, Routine *routine);

// Lets neighbouring pixels share the parts of an integer sum, minimum or maximum that a loop takes
// over a window.
bool split_windows(Module *module, Routine *routine);

// Computes once, in a stage of its own, what neighbouring pixels would each compute.
bool share_with_neighbours(Module *module, Routine *routine);

// Computes a stage's elements where they are read, if that repeats no work.
bool inline_stage(Module *module, Routine *routine);

// Turns foralls that cannot be stages, or are too small to gain from it, into plain loops.
bool demote_foralls(Module *module, Routine *routine);

// Moves each stage into a segment, with the stages that can feed it through line buffers.
// No other pass may follow.
void form_segments(Module *module, Routine *routine);

// Chooses the line buffers whose rows go on past their ends. form_segments() calls it.
void add_aprons(Module *module, Segment *segment);

// Drops the sites of checks that were removed. It runs last.
void renumber_sites(Module *module);

// Gives each routine whose pixels loop as often as an option says a copy for the default. The
// routines must then be simplified.
void specialise_to_defaults(Module *module);

// Narrows the range of each cell of the state to what any routine stores in it.
void bound_state(Module *module);

#endif
