// The code behind a filter: its source, and the C and OpenCL that were made of it.
#ifndef RT_EXPLAIN_LISTINGS_H
#define RT_EXPLAIN_LISTINGS_H

#include "rt/explain/report.h"

// Not terminated. `text` is NULL where there is none.
typedef struct hs_excerpt {
  const char *text;
  size_t length;
} hs_excerpt;

// Only a sketch has these two.
const char *hs_source_listing(const hs_report *report, const char *file);
hs_excerpt hs_c_listing(const hs_report *report, int part);

hs_excerpt hs_opencl_listing(const hs_report *report, int part);

#endif
