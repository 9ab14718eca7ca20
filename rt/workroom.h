// Private folders in TMPDIR, for the files of a build.
#ifndef RT_WORKROOM_H
#define RT_WORKROOM_H

#include "rt/error.h"

#include <limits.h>

// Makes a folder that only this user can enter, and whose path leaves room for a file's name. It
// also removes this user's that have not changed for a day: those of killed and failed builds.
bool hs_workroom_create(char folder[PATH_MAX], hs_error *error);
// Removes a folder of plain files.
void hs_workroom_remove(const char *folder);

#endif
