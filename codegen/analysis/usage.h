// Where and how a routine uses each of its arrays.
#ifndef CODEGEN_ANALYSIS_USAGE_H
#define CODEGEN_ANALYSIS_USAGE_H

#include "codegen/ir/build.h"

typedef struct Mention {
  Instruction *instruction;
  Instruction *stage;  // the outermost forall around it, or NULL
  Instruction *forall; // the innermost
} Mention;

typedef struct Usage {
  Array *array;
  Mention declaration;       // of a local array
  LIST(Mention) mentions;    // all others, in order; a copy is listed for both its arrays
  int counts[DO_LAUNCH + 1]; // of those, by kind
} Usage;

typedef struct Usages {
  IdTable by_id;
  LIST(Usage *) all; // in the order first met
} Usages;

Usages find_usages(Arena *arena, const Block *block);
// NULL if the block does not mention the array.
Usage *usage_of(Usages *usages, const Array *array);

// Whether the block mentions the array, and does nothing to it but load from it.
static inline bool only_loads(const Usage *usage) {
  return usage && usage->counts[DO_LOAD] == usage->mentions.count;
}

// The bytes of an array that is only ever given one constant size, `bytes` if that is not negative,
// and that nothing needs as a buffer; else -1.
int64_t only_size(const Usage *usage, int64_t bytes);
// The bytes of a local array that is only ever given one constant size and is never passed by
// reference or launched; else -1.
int64_t fixed_bytes(const Usage *usage);

// The one size of the scalars that are read and written, if each is aligned to it; else 0.
int scalar_bytes(const Usage *usage);

#endif
