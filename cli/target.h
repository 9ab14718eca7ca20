// The CPUs that a program can be built for.
#ifndef CLI_TARGET_H
#define CLI_TARGET_H

#include "rt/error.h"

typedef struct Target {
  const char *name;
  const char *flag; // for the C compiler, or NULL
  int vector_bytes;
  bool is_native; // what it means depends on this machine's CPU
} Target;

bool target_find(const char *name, Target *target, hs_error *error);

// The size of this machine's widest usable vector registers.
int target_native_vector_bytes(void);

#endif
