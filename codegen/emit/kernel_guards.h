// Guards: inequalities under which, for a whole tile of a stage's iterations, subscripts stay
// inside their arrays and checks hold. A kernel tests them once, and then runs code that has
// neither edges nor checks. The host tests them for a whole launch, to learn that it cannot fault.
#ifndef CODEGEN_EMIT_KERNEL_GUARDS_H
#define CODEGEN_EMIT_KERNEL_GUARDS_H

#include "codegen/emit/emitter.h"

typedef struct Guards Guards;

// The stage's scalars must be in scope. `columns` is the forall of the tile's second axis, or NULL.
// With `wants_edges`, views are guarded as well as checks.
Guards *find_guards(Emitter *emitter, const Instruction *columns, bool wants_edges);

// Whether the guards make any check or edge needless, and whether they make every check so.
bool guards_remove_any(const Guards *guards);
bool guards_remove_all_checks(const Guards *guards);
bool guards_remove_check(const Guards *guards, const Instruction *check);
// Whether they keep the loop's count from passing the largest int.
bool guards_keep_short(const Guards *guards, const Instruction *loop);

// Their conjunction, as an expression. It takes the tile's bounds, which are inclusive, from the
// ints `first_row`, `last_row`, `first_column` and `last_column`.
const char *guards_condition(Guards *guards);

// Names those of an instruction's operands that are simpler where the guards hold.
void apply_guards(Guards *guards, const Instruction *instruction);

// Whether `value` differs between any two iterations of the loop, where the guards hold.
bool tells_iterations_apart(Guards *guards, Value *value, const Instruction *loop);

#endif
