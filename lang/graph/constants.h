// Turns the interpreter's values into the graph's constants, which outlive the machine.
#ifndef LANG_GRAPH_CONSTANTS_H
#define LANG_GRAPH_CONSTANTS_H

#include "lang/eval/value.h"
#include "lang/graph/graph.h"

// An array that is passed to many streams unchanged is copied once.
const Constant *constant_from_value(Arena *arena, const Type *type, const Value *value);

// Whether an enqueued value of one type can become an item of another: a number becomes any number
// or a complex. The conversion takes the value over.
bool enqueued_converts(const Type *from, const Type *to);
Value enqueued_convert(Machine *machine, Location location, const Type *from, const Type *to,
                       Value value);

typedef struct Listing {
  int32_t count;
  Number *numbers;
} Listing;

// Whether `-D` can give a value of a type that is no string.
bool constant_is_definable(const Type *type);
// Reads a value as `-D` gives it: `3`, `true`, `0.5`, or `1,2,3` for a vector, a row of scalars or
// the parts of a complex. One number fills every lane of a vector. Returns false if the text is no
// value of the type.
bool constant_parse(Arena *arena, const Type *type, const char *text, Listing *listing);
Value listing_value(Machine *machine, Location location, const Type *type, Listing listing);

#endif
