// What the simplifier knows at one point of a routine, and how to go back to an earlier point.
#ifndef CODEGEN_OPT_KNOWLEDGE_H
#define CODEGEN_OPT_KNOWLEDGE_H

#include "codegen/ir/build.h"

typedef struct KnownElement {
  const struct KnownElement *next;
  Access access;
  Value *value;
} KnownElement;

typedef struct KnownArray {
  int version;         // changes whenever the array may have
  const Access *alias; // the array is a copy of this, made when that had `alias_version`
  int alias_version;
  const KnownElement *elements;
} KnownArray;

typedef struct Change {
  Cell *cell; // one of these three changed
  Array *array;
  Value *condition;
  bool is_read; // the cell's value became known, but did not change
  void *before, *after;
} Change;

typedef LIST(Change) Changes;

typedef struct Knowledge {
  Arena *arena;
  IdTable cells, arrays;
  ValueTable checked;
  Changes trail;
  int versions;
  bool has_aliases; // what is not local may change under another name
} Knowledge;

Knowledge knowledge_create(Arena *arena, bool has_aliases);

// A cell's value, or NULL where it is not known.
Value *known_cell(Knowledge *knowledge, const Cell *cell);
void learn_cell(Knowledge *knowledge, Cell *cell, Value *value);
void learn_by_reading(Knowledge *knowledge, Cell *cell, Value *value);

void forget_array(Knowledge *knowledge, Array *array);
void learn_copy(Knowledge *knowledge, Array *array, const Access *source);
// Rewrites an access to an unchanged copy as one to the unchanged original.
void follow_copies(Knowledge *knowledge, Access *access);

Value *known_element(Knowledge *knowledge, const Access *access, Scalar type);
void learn_element(Knowledge *knowledge, const Access *access, Value *value);
// Forgets the rest of the array, but for the other lanes of the same element.
void learn_store(Knowledge *knowledge, const Access *access, Value *value);

// Whether a check of `condition` has passed.
bool is_checked(const Knowledge *knowledge, const Value *condition);
void learn_checked(Knowledge *knowledge, Value *condition);

// Forgets all that was learned since the trail had `mark` entries. Returns, once each, the cells
// and arrays that were written meanwhile, with each cell's last value in `after`.
Changes go_back(Knowledge *knowledge, int mark);

#endif
