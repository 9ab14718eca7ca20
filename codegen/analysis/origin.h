// Origins: what each value in a stage is a function of, besides the values that come from outside
// the stage. A function of little could be a table.
#ifndef CODEGEN_ANALYSIS_ORIGIN_H
#define CODEGEN_ANALYSIS_ORIGIN_H

#include "codegen/analysis/stage.h"

enum { MAX_KEY_VALUES = 1 << 16, FEW_KEY_VALUES = 1 << 10, MAX_CONTROL_DEPTH = 32 };

// A key is an index of the stage's nest of foralls, or else a whole number of a small range that is
// a function of too much. The loops are serial, and run equally often throughout the stage.
typedef struct Origin {
  bool is_mixed;  // it depends on more than the rest can say
  Value *key;     // or NULL
  uint32_t loops; // a bit for each loop around it on which it depends, by depth within the stage
  bool is_fickle; // what it takes from outside may well differ from one firing to the next
} Origin;

typedef struct Origins Origins;

// `steady` marks the pinned values outside the stage that seldom change. Returns NULL if loops nest
// too deeply.
Origins *find_origins(Arena *arena, Values *values, Instruction *stage, const ValueTable *steady);

Origin origin_of(Origins *origins, Value *value);
// Of all that a cell or an array holds. It is mixed unless the stage declares the variable.
Origin origin_of_variable(Origins *origins, int id);

// A key that is not an index, as an int.
Value *key_as_int(Origins *origins, Value *key);
// How many values such a key can have.
int key_values(Origins *origins, Value *key);

// The work of computing a value from its key, in operations times the bytes of their lanes. The
// count stops soon after `enough`.
int work_from_key(Origins *origins, Value *value, int enough);

#endif
