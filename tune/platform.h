// A machine's description, shown and stored.
#ifndef TUNE_PLATFORM_H
#define TUNE_PLATFORM_H

#include "rt/plan/machine.h"

// A table with a column for each device.
void platform_print(FILE *stream, const hs_machine *machine);

// Writes the cache's platform.xml, and says so. It only warns if it cannot.
void platform_save(const hs_machine *machine);

#endif
