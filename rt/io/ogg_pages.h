// Follows the pages of an Ogg file as its bytes go by. libsndfile reports neither a file that is
// cut off nor a second stream that it leaves unread.
#ifndef RT_IO_OGG_PAGES_H
#define RT_IO_OGG_PAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HS_OGG_HEADER_BYTES = 27 };

// All zeros at the start of the file.
typedef struct hs_ogg_pages {
  int64_t offset;         // of the next byte to look at
  int64_t end_of_stream;  // the offset after the latest page that ends a stream, or 0
  bool has_second_stream; // one began after that
  bool is_lost;           // something other than a page came
  size_t held;            // of the coming page's header and segment table
  unsigned char header[HS_OGG_HEADER_BYTES + UINT8_MAX];
} hs_ogg_pages;

// Takes the bytes at `offset`. They may come in any order, as long as none is skipped for good.
void hs_ogg_pages_follow(hs_ogg_pages *pages, int64_t offset, const unsigned char *data,
                         size_t bytes);

#endif
