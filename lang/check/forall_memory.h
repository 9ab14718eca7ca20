// What the forall proof knows of variables at a point of the program: the values and array sizes
// that they hold, as polynomials.
#ifndef LANG_CHECK_FORALL_MEMORY_H
#define LANG_CHECK_FORALL_MEMORY_H

#include "lang/check/forall_polynomial.h"

typedef struct Frame Frame;
typedef struct Note Note;

// The storage of one variable in one call, or of a temporary.
typedef struct Object {
  Variable *variable; // NULL for a temporary
  int id;             // later objects have greater ones
  int level;          // the number of foralls around its declaration
  LIST(Note *) notes;
} Object;

// A subscript, or a member where `index` is NULL.
typedef struct Step {
  const Polynomial *index;
  const Polynomial *size; // what the subscript must stay below; NULL in a view
  int member;
} Step;

// The reference parameters through which a place was reached, innermost first.
typedef struct Alias {
  const Frame *frame;
  const Variable *parameter;
  const struct Alias *next;
} Alias;

typedef struct Place {
  Object *object;
  LIST(Step) steps;
  const Alias *aliases;
} Place;

typedef struct Memory {
  Arena *arena;
  int level; // the number of foralls around this point
  int next_id;
  LIST(Place) changes; // every place changed so far, in order
} Memory;

Unknown *memory_new_unknown(Memory *memory, int level);
// A value of which nothing is known.
const Polynomial *memory_new_value(Memory *memory);
Place memory_new_object(Memory *memory, Variable *variable, int level);

Place place_extend(Arena *arena, Place place, Step step);
// The whole array of which `place` is a row, or else `place`.
Place place_whole_array(Place place);
// Whether two places could share storage, whatever their subscripts.
bool places_overlap(Place left, Place right);
// How many members are selected before the first subscript.
int place_leading_members(Place place);

// These give the same polynomial until the place may have changed.
const Polynomial *memory_value(Memory *memory, Place place);
const Polynomial *memory_size(Memory *memory, Place place, int dimension);

// Records that a place changes. What it now holds can then be set.
void memory_change(Memory *memory, Place place);
void memory_set_value(Memory *memory, Place place, const Polynomial *value);
void memory_set_size(Memory *memory, Place place, int dimension, const Polynomial *size);

// Forgets what the places hold that changed since `changes` had `mark` entries. It ends code that
// may not run, and surrounds code that repeats.
void memory_forget_since(Memory *memory, int mark);

#endif
