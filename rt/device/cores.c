#include "rt/device/cores.h"

#include "rt/device/monitor.h"

#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// Reads up to two numbers from a file. Those that are missing or are words, as in "max", give 0.
static void read_numbers(const char *folder, const char *name, int64_t numbers[2]) {
  char path[2 * PATH_MAX];
  char line[64] = "";
  snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", folder, name);
  FILE *file = fopen(path, "re");
  if (file) {
    if (!fgets(line, sizeof line, file))
      line[0] = '\0';
    fclose(file);
  }
  char *rest;
  numbers[0] = strtoll(line, &rest, 10);
  numbers[1] = strtoll(rest, NULL, 10);
}

static int64_t within_quota(int64_t cores, int64_t quota, int64_t period) {
  return quota > 0 && period > 0 ? hs_smaller(cores, hs_divide_up(quota, period)) : cores;
}

static int64_t within_core_quota(const char *folder, int64_t cores) {
  int64_t limit[2];
  read_numbers(folder, "cpu.max", limit);
  return within_quota(cores, limit[0], limit[1]);
}

static int64_t within_file(const char *folder, const char *name, int64_t bytes) {
  int64_t limit[2];
  read_numbers(folder, name, limit);
  return limit[0] > 0 ? hs_smaller(bytes, limit[0]) : bytes;
}

static int64_t within_memory_quota(const char *folder, int64_t bytes) {
  return within_file(folder, "memory.max", bytes);
}

// In version 2, each ancestor of the process's group may set a quota.
static int64_t within_version_2(int64_t amount, int64_t (*within)(const char *, int64_t)) {
  char line[PATH_MAX];
  char folder[PATH_MAX] = "";
  FILE *file = fopen("/proc/self/cgroup", "re");
  if (file) {
    while (fgets(line, sizeof line, file))
      if (strncmp(line, "0::/", 4) == 0)
        snprintf(folder, sizeof folder, "%.*s", (int)strcspn(line + 3, "\n"), line + 3);
    fclose(file);
  }
  for (;;) {
    amount = within(folder, amount);
    char *slash = strrchr(folder, '/');
    if (!slash)
      return amount;
    *slash = '\0';
  }
}

static int64_t within_version_1(int64_t cores) {
  int64_t quota[2];
  int64_t period[2];
  read_numbers("/cpu", "cpu.cfs_quota_us", quota);
  read_numbers("/cpu", "cpu.cfs_period_us", period);
  return within_quota(cores, quota[0], period[0]);
}

int hs_core_count(void) {
  cpu_set_t allowed;
  int64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                      ? CPU_COUNT(&allowed)
                      : sysconf(_SC_NPROCESSORS_ONLN);
  cores = within_version_1(within_version_2(cores, within_core_quota));
  return (int)hs_smaller(hs_larger(cores, 1), HS_MAX_THREADS - 1);
}

int64_t hs_memory_allowance(void) {
  int64_t bytes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  struct rlimit limit;
  // A block that is aligned to a huge page takes about twice its size in addresses.
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / 2 < (rlim_t)bytes)
    bytes = (int64_t)(limit.rlim_cur / 2);
  return within_file("/memory", "memory.limit_in_bytes",
                     within_version_2(bytes, within_memory_quota));
}
