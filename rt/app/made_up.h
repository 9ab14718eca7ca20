// Input that a program is timed on when nobody gives it any: a smooth picture with edges and noise.
#ifndef RT_APP_MADE_UP_H
#define RT_APP_MADE_UP_H

#include "rt/io/format.h"
#include "rt/job.h"

// It starts zeroed.
typedef struct hs_made_up {
  hs_source source; // gives the item a few times, so that it does not stay in a cache
  const hs_item_type *type;
  hs_shape shape;
  unsigned char *parts[HS_MAX_FILE_PARTS];
  size_t bytes[HS_MAX_FILE_PARTS], held[HS_MAX_FILE_PARTS]; // what is held repeats
  bool is_tiled;
  int64_t run;          // the plain items that stand for one item; else 1
  int64_t count, given; // in items
} hs_made_up;

// Replaces the item. A size with too few dimensions is square; one with too many is flattened.
bool hs_made_up_create(hs_made_up *input, const hs_item_type *type, const hs_dimensions *size,
                       hs_error *error);
// The same, but quicker to make, since a strip of it repeats. Plain items fill as many reads as
// others would be given: one with `is_brief`.
bool hs_made_up_create_tiled(hs_made_up *input, const hs_item_type *type, const hs_dimensions *size,
                             bool is_brief, hs_error *error);
void hs_made_up_release(hs_made_up *input);

#endif
