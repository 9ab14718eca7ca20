// `hsc --mpi`: checks that a program can be shared out among ranks, and links it with MPI.
#ifndef CLI_MPI_H
#define CLI_MPI_H

#include "cli/alternatives.h"
#include "rt/ranks/world.h"

// Call this before the alternatives are compiled, since it changes their graphs. Returns false
// after reporting errors.
bool mpi_prepare(Arena *arena, Diagnostics *diagnostics, Alternatives alternatives,
                 hs_overlap *overlap);

// Adds the glue to a whole program's `units`, and MPI's flags to the toolchain. It asks $MPICC, or
// mpicc, for those.
bool mpi_attach(Arena *arena, const hs_overlap *overlap, Toolchain *toolchain, Words *units,
                hs_error *error);

#endif
