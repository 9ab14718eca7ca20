// Errors as values: library code describes a failure, and only the command line prints it.
#ifndef RT_ERROR_H
#define RT_ERROR_H

#include <stdbool.h>

// Each value but HS_OK is also the exit status that it leads to.
typedef enum hs_status { HS_OK, HS_FAILED, HS_MISUSED } hs_status;

typedef struct hs_error {
  hs_status status;
  char place[512]; // "file:line:column" for a fault in the program, else empty
  char message[1024];
} hs_error;

// Records a failure unless `error` already holds one. Returns false, for `return hs_fail(...)`.
__attribute__((format(printf, 3, 4))) bool hs_fail(hs_error *error, hs_status status,
                                                   const char *format, ...);

#endif
