// An OpenCL layer, for LD_PRELOAD, that stands in front of Oclgrind.
//
// It lets one thread in at a time. OpenCL's calls must be thread-safe, and Oclgrind's are not
// (github.com/jrprice/Oclgrind/issues/28).
//
// It also gives plain memory for pinned buffers. No kernel sees those, but the race detector would
// clear a record for each of their bytes after every launch.
#include "rt/device/opencl_api.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

// Each function takes at most ten words, and ignores any that follow its own.
typedef union Word {
  uintptr_t number;
  void *pointer;
} Word;
#define PARAMETERS Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j

static Word call(const char *name, PARAMETERS) {
  if (strcmp(name, "clEnqueueMapBuffer") == 0)
    return (Word){.pointer = malloc(f.number)};
  if (strcmp(name, "clEnqueueUnmapMemObject") == 0) {
    free(c.pointer);
    return (Word){CL_SUCCESS};
  }
  if (strcmp(name, "clCreateBuffer") == 0 && (b.number & CL_MEM_ALLOC_HOST_PTR))
    c.number = 1;
  Word (*real)(PARAMETERS) = (Word(*)(PARAMETERS))dlsym(RTLD_NEXT, name);
  pthread_mutex_lock(&lock);
  Word result = real(ARGUMENTS);
  pthread_mutex_unlock(&lock);
  return result;
}

#define DEFINE(name)                                                                               \
  Word layer_##name(PARAMETERS) __asm__("cl" #name);                                               \
  Word layer_##name(PARAMETERS) {                                                                  \
    return call("cl" #name, ARGUMENTS);                                                            \
  }
HS_OPENCL_FUNCTIONS(DEFINE)
