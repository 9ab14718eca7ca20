// Values that `-D` or a command line gives as a list of numbers.
#ifndef LANG_GRAPH_LISTING_H
#define LANG_GRAPH_LISTING_H

#include "lang/eval/machine.h"
#include "lang/graph/graph.h"

typedef struct Listing {
  int32_t count;
  Number *numbers;
  int32_t sizes[MAX_LIST_RANK]; // of an array
} Listing;

// Reads a value as `-D` gives it: `3`, `true`, `0.5`, or `1,2,3` for a vector, a row of scalars or
// the parts of a complex, or `1,2/3,4` for rows of them. One number fills every lane of a vector.
// Returns false if the text is no value of the type.
bool listing_parse(Arena *arena, const Type *type, const char *text, Listing *listing);
Value listing_value(Machine *machine, Location location, const Type *type, Listing listing);
// The numbers of an option of a definable type. A complex's parts are members, or two lanes.
Listing listing_of_option(Arena *arena, const Type *type, const Constant *given);

#endif
