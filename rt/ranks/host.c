#include "rt/ranks/host.h"

#include "rt/device/cores.h"

#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct Seat {
  char host[HOST_NAME_MAX + 1];
  cpu_set_t cores;
} Seat;

static cpu_set_t binding; // empty unless it was undone

static bool is_bound_by_default(void) {
  const char *mapping = getenv("OMPI_MCA_rmaps_base_mapping_policy");
  return getenv("OMPI_MCA_orte_bound_at_launch") && !getenv("OMPI_MCA_hwloc_base_binding_policy") &&
         !getenv("OMPI_MCA_hwloc_base_cpu_set") && !getenv("OMPI_MCA_hwloc_base_cpu_list") &&
         !getenv("OMPI_MCA_orte_rankfile") && !getenv("OMPI_MCA_rmaps_rank_file_path") &&
         !getenv("OMPI_MCA_rmaps_base_cpus_per_rank") && !(mapping && strcasestr(mapping, "pe="));
}

// The launcher's daemon has the cores that the job may use here.
void hs_host_unbind(void) {
  cpu_set_t own, launcher;
  if (is_bound_by_default() && sched_getaffinity(0, sizeof own, &own) == 0 &&
      sched_getaffinity(getppid(), sizeof launcher, &launcher) == 0 &&
      sched_setaffinity(0, sizeof launcher, &launcher) == 0)
    binding = own;
}

static bool are_neighbours(const Seat *one, const Seat *other) {
  cpu_set_t common;
  CPU_AND(&common, &one->cores, &other->cores);
  return strcmp(one->host, other->host) == 0 && CPU_COUNT(&common) > 0;
}

int hs_host_share(const hs_team *team, int asked) {
  if (asked && asked <= CPU_COUNT(&binding))
    sched_setaffinity(0, sizeof binding, &binding);
  Seat own = {0};
  gethostname(own.host, sizeof own.host - 1);
  sched_getaffinity(0, sizeof own.cores, &own.cores);
  const Seat *seats = hs_team_gather(team, &own, sizeof own);
  int count = 0, before = 0;
  for (int rank = 0; rank < team->size; rank++) {
    bool is_neighbour = are_neighbours(&own, &seats[rank]);
    count += is_neighbour;
    before += is_neighbour && rank < team->rank;
  }
  if (asked || count <= 1)
    return asked;
  int cores = hs_core_count();
  return cores < count ? 1 : cores / count + (before < cores % count);
}
