// Shared libraries that are opened only when they are needed.
#ifndef RT_LIBRARY_H
#define RT_LIBRARY_H

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

// Stores a function's address in the function pointer at `pointer`.
static inline bool hs_find_function(void *library, const char *name, void *pointer) {
  void *address = dlsym(library, name);
  memcpy(pointer, &address, sizeof address);
  return address != NULL;
}

#endif
