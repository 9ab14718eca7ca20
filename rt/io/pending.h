// Files that wait under their temporary names, to be put in place together or not at all.
#ifndef RT_IO_PENDING_H
#define RT_IO_PENDING_H

#include "rt/error.h"

// All zeros is empty.
typedef struct hs_pending {
  _Atomic(struct hs_pending_file *) first;
  struct hs_pending_file *last;
} hs_pending;

// Returns false if there is no memory.
bool hs_pending_add(hs_pending *pending, const char *temporary, const char *target);

// Puts the files in place, in the order added. After a failure, those that are left still wait.
bool hs_pending_place(const hs_pending *pending, hs_error *error);
// Removes those that still wait. It is safe in a signal handler, at any time.
void hs_pending_remove(const hs_pending *pending);

#endif
