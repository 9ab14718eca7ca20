// Some vector loads take in bytes beside those that they are for, and discard them. Those bytes lie
// within HS_SLACK of an array, but may be another share's, and be changing. No result depends on
// them. ThreadSanitizer cannot know that, so it is told to pass over these loads, and no others.
#ifndef CODEGEN_SUPPORT_OVERREAD_H
#define CODEGEN_SUPPORT_OVERREAD_H

#include "rt/program.h"

#ifdef HS_IS_THREAD_SANITIZED

void AnnotateIgnoreReadsBegin(const char *file, int line);
void AnnotateIgnoreReadsEnd(const char *file, int line);

static inline void hs_end_overread(const int *has_begun) {
  if (*has_begun)
    AnnotateIgnoreReadsEnd(__FILE__, __LINE__);
}

#define HS_OVERREAD_IF(condition, load)                                                            \
  ({                                                                                               \
    __attribute__((cleanup(hs_end_overread))) const int has_begun = (condition);                   \
    if (has_begun)                                                                                 \
      AnnotateIgnoreReadsBegin(__FILE__, __LINE__);                                                \
    load;                                                                                          \
  })

#else
#define HS_OVERREAD_IF(condition, load) load
#endif

#define HS_OVERREAD(load) HS_OVERREAD_IF(1, load)

#endif
