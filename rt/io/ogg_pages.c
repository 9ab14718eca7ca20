#include "rt/io/ogg_pages.h"

#include <string.h>

enum { FLAGS_AT = 5, SEGMENT_COUNT_AT = 26, BEGINS_STREAM = 2, ENDS_STREAM = 4 };

static void skip_body(hs_ogg_pages *pages) {
  for (size_t i = HS_OGG_HEADER_BYTES; i < pages->held; i++)
    pages->offset += pages->header[i];
  pages->held = 0;
  if (pages->header[FLAGS_AT] & BEGINS_STREAM && pages->end_of_stream)
    pages->has_second_stream = true;
  if (pages->header[FLAGS_AT] & ENDS_STREAM)
    pages->end_of_stream = pages->offset;
}

void hs_ogg_pages_follow(hs_ogg_pages *pages, int64_t offset, const unsigned char *data,
                         size_t bytes) {
  while (!pages->is_lost && pages->offset >= offset && pages->offset < offset + (int64_t)bytes) {
    pages->header[pages->held++] = data[pages->offset++ - offset];
    if (pages->held == 4 && memcmp(pages->header, "OggS", 4) != 0)
      pages->is_lost = true;
    if (pages->held >= HS_OGG_HEADER_BYTES &&
        pages->held == (size_t)HS_OGG_HEADER_BYTES + pages->header[SEGMENT_COUNT_AT])
      skip_body(pages);
  }
}
