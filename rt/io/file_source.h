// A file or pipe as a job's source: finds its format, and converts its items to the stream's type.
#ifndef RT_IO_FILE_SOURCE_H
#define RT_IO_FILE_SOURCE_H

#include "rt/io/format.h"

typedef struct hs_source_request {
  const char *path;        // NULL for standard input
  const hs_format *format; // NULL to detect it
  const hs_item_type *item;
  hs_dimensions size;       // of headerless items
  const hs_stop *interrupt; // ends the input when requested; may be NULL
} hs_source_request;

typedef struct hs_file_source {
  hs_source source;
  hs_decoder decoder; // its metadata does not change once the source is open

  hs_layout wanted; // the coming item, as the stream has it
  bool has_next;    // its header has been read
  bool has_ended;
  hs_error failure; // what ended plain items; it is reported once those before it are taken
  hs_staging staging;
} hs_file_source;

// Opens the input and reads up to the first item's data. Returns NULL after a failure.
hs_file_source *hs_file_source_open(const hs_source_request *request, hs_error *error);
// Passes over `count` items, decoding only those that the format cannot skip. `decoder.count`
// tells how far it got.
hs_outcome hs_file_source_skip(hs_file_source *file, int64_t count, hs_error *error);
// Accepts NULL.
void hs_file_source_close(hs_file_source *file);

#endif
