// How the ranks on one host share its cores. The state here is global because it is set before
// main.
#ifndef RT_RANKS_HOST_H
#define RT_RANKS_HOST_H

#include "rt/ranks/team.h"

// Open MPI binds a rank to one core or socket unless told otherwise, which suits a rank of one
// thread. This undoes such a binding, but keeps one that was asked for.
void hs_host_unbind(void);

// Returns this rank's number of workers, or 0 for as many as a lone process has. `asked` is that of
// --threads, or 0. It restores a binding that has the cores for those.
int hs_host_share(const hs_team *team, int asked);

#endif
