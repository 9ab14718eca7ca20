// What --explain says of each filter. Notes are taken while a filter's code is still its own, and
// completed once it has been fused.
#ifndef CODEGEN_OUTLINE_NOTES_H
#define CODEGEN_OUTLINE_NOTES_H

#include "codegen/ir/build.h"
#include "codegen/ir/notebook.h"

// ---- notes.c ----

// A pass that changes nothing. It comes before the first that fuses.
bool take_notes(Module *module, Routine *routine);

// ---- seats.c ----

// Completes the notes of each filter, once segments are formed and numbered.
void find_seats(Module *module);
// The widest vectors of its stages.
int lanes_of(const Notes *notes);

// ---- obstacles.c ----

bool is_splittable(Module *module, int actor);
Obstacles find_obstacles(Module *module, int actor);

#endif
