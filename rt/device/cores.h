// How many cores this process may really use.
#ifndef RT_DEVICE_CORES_H
#define RT_DEVICE_CORES_H

// The smaller of its affinity mask and its control group's quota, and at least 1.
int hs_core_count(void);

#endif
