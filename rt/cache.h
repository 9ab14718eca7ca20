// The per-user cache folder. Deleting it loses only time, so nothing here reports why it failed:
// a caller that gets false or NULL does the work again.
#ifndef RT_CACHE_H
#define RT_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A running 128-bit hash, which starts zeroed. It guards against accidents, not against attackers.
typedef struct hs_hash {
  uint64_t low, high;
} hs_hash;

enum { HS_HASH_TEXT_SIZE = 33 };

// Adds one field. Lengths count, so "ab", "c" differs from "a", "bc".
void hs_hash_bytes(hs_hash *hash, const void *bytes, size_t size);
void hs_hash_string(hs_hash *hash, const char *text);
// Writes the hash in hexadecimal, for use as a file name.
void hs_hash_text(const hs_hash *hash, char text[HS_HASH_TEXT_SIZE]);

// Puts the path of $XDG_CACHE_HOME/hsc/SECTION (else ~/.cache/hsc/SECTION) in `path`, and makes the
// folder if it is missing. It may still be read-only.
bool hs_cache_folder(const char *section, char *path, size_t capacity);

// Whether `ulimit -f` allows a file of this size, as passing it ends the process. If not, errno is
// set.
bool hs_may_write(size_t size);

// Replaces the file at `path` in one step, so that a reader never sees a part of it. A link to it
// is followed, and its mode is kept.
bool hs_write_atomically(const char *path, const void *bytes, size_t size);

// Stores bytes under a key, with a checksum.
bool hs_cache_store(const char *section, const hs_hash *key, const void *bytes, size_t size);
// Returns what was stored, for the caller to free, or NULL if it is missing or damaged.
void *hs_cache_load(const char *section, const hs_hash *key, size_t *size);

#endif
