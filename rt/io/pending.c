#include "rt/io/pending.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// These are never freed, since a handler on another thread may be going through them.
typedef struct hs_pending_file {
  _Atomic(struct hs_pending_file *) next;
  const char *target;
  char temporary[];
} File;

bool hs_pending_add(hs_pending *pending, const char *temporary, const char *target) {
  size_t temporary_bytes = strlen(temporary) + 1, target_bytes = strlen(target) + 1;
  File *file = malloc(sizeof *file + temporary_bytes + target_bytes);
  if (!file)
    return false;
  memcpy(file->temporary, temporary, temporary_bytes);
  file->target = memcpy(file->temporary + temporary_bytes, target, target_bytes);
  file->next = NULL;
  *(pending->last ? &pending->last->next : &pending->first) = file;
  pending->last = file;
  return true;
}

bool hs_pending_place(const hs_pending *pending, hs_error *error) {
  for (const File *file = pending->first; file; file = file->next) {
    if (rename(file->temporary, file->target) != 0)
      return hs_fail(error, HS_FAILED, "cannot write %s: %s", file->target, strerror(errno));
  }
  return true;
}

void hs_pending_remove(const hs_pending *pending) {
  for (const File *file = pending->first; file; file = file->next)
    unlink(file->temporary);
}
