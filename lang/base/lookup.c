#include "lang/base/lookup.h"

#include <stdbool.h>
#include <string.h>

typedef struct LookupEntry {
  const void *key;
  void *value;
} LookupEntry;

static const uint64_t scatter = 0x9E3779B97F4A7C15U;

uint64_t hash_name(const char *name) {
  uint64_t hash = 0;
  for (; *name; name++)
    hash = ((hash ^ hash >> 29) + (unsigned char)*name) * scatter;
  return hash;
}

static LookupEntry *find(const Lookup *table, const void *key, bool is_name) {
  for (size_t at = (is_name ? hash_name(key) : (uintptr_t)key * scatter) >> 32;; at++) {
    LookupEntry *entry = &table->entries[at & (table->capacity - 1)];
    if (!entry->key || entry->key == key || (is_name && strcmp(entry->key, key) == 0))
      return entry;
  }
}

static void set(Arena *arena, Lookup *table, LookupEntry fresh, bool is_name) {
  if (2 * table->count >= table->capacity) {
    Lookup old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 8;
    table->entries = NEW_ARRAY(arena, LookupEntry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
      if (old.entries[i].key)
        *find(table, old.entries[i].key, is_name) = old.entries[i];
  }
  LookupEntry *entry = find(table, fresh.key, is_name);
  table->count += !entry->key;
  *entry = fresh;
}

void *lookup_name(const Lookup *table, const char *name) {
  return table->capacity ? find(table, name, true)->value : NULL;
}

void *lookup_address(const Lookup *table, const void *address) {
  return table->capacity ? find(table, address, false)->value : NULL;
}

void lookup_set_name(Arena *arena, Lookup *table, const char *name, void *value) {
  set(arena, table, (LookupEntry){name, value}, true);
}

void lookup_set_address(Arena *arena, Lookup *table, const void *address, void *value) {
  set(arena, table, (LookupEntry){address, value}, false);
}
