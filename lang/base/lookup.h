// A hash table from names or addresses to anything. One table has keys of one kind.
#ifndef LANG_BASE_LOOKUP_H
#define LANG_BASE_LOOKUP_H

#include "lang/base/arena.h"

#include <stdint.h>

// All zeros is empty.
typedef struct Lookup {
  struct LookupEntry *entries;
  size_t count, capacity;
} Lookup;

uint64_t hash_name(const char *name);

// These give NULL for a key that has not been set.
void *lookup_name(const Lookup *table, const char *name);
void *lookup_address(const Lookup *table, const void *address);

// The table keeps the name itself, not a copy.
void lookup_set_name(Arena *arena, Lookup *table, const char *name, void *value);
void lookup_set_address(Arena *arena, Lookup *table, const void *address, void *value);

#endif
