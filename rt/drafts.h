// Files that are written under a hidden name, and renamed once they are whole. A writer keeps its
// draft locked, so the next one can tell the draft of a killed process, and removes it.
#ifndef RT_DRAFTS_H
#define RT_DRAFTS_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

// Creates a draft in the folder of `target`, after removing abandoned ones with the same `label`.
// Returns its descriptor and sets `path`, or returns -1 and sets errno.
int hs_draft_create(const char *target, const char *label, mode_t mode, char path[PATH_MAX]);

// Gives a draft a name that is never taken for abandoned, so that it can wait once it is closed.
bool hs_draft_set_aside(int descriptor, char path[PATH_MAX]);

// Closes a draft, and renames it to `target` unless that is NULL. A failure discards it, and sets
// errno.
bool hs_draft_finish(int descriptor, const char *path, const char *target);
// Removes and closes a draft. errno stays as it was.
void hs_draft_discard(int descriptor, const char *path);

#endif
