// The values of options, as `-D`, a command line or a library's caller gives them.
#ifndef LANG_GRAPH_GIVEN_H
#define LANG_GRAPH_GIVEN_H

#include "lang/check/tree.h"

typedef struct Given {
  const char *string;
  const void *packed;      // any other value's numbers, in order and with no padding
  int32_t sizes[MAX_RANK]; // of an array
} Given;

// False for a view, and for a struct that holds a string or an array whose size is no literal.
bool type_can_be_given(const Type *type);
// Whether it can, and is an array or a struct other than `complex`.
bool type_is_given_as_list(const Type *type);
// The sizes that an array must be given with, or 0 where any will do.
void type_required_sizes(const Type *type, int32_t sizes[MAX_RANK]);

#endif
