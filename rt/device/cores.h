// How many cores, and how much memory, this process may really use.
#ifndef RT_DEVICE_CORES_H
#define RT_DEVICE_CORES_H

#include <stdint.h>

// The smaller of its affinity mask and its control group's quota, and at least 1.
int hs_core_count(void);
// The bytes of memory that it may fill, by the machine, its control group and its limits.
int64_t hs_memory_allowance(void);

#endif
