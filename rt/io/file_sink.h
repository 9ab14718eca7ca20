// A file or pipe as a job's sink: converts the stream's items to what the format holds.
#ifndef RT_IO_FILE_SINK_H
#define RT_IO_FILE_SINK_H

#include "rt/io/format.h"

typedef struct hs_sink_request {
  const char *path; // NULL for standard output
  const hs_format *format;
  const hs_item_type *item;
  hs_depth depth;         // HS_DEPTH_UNKNOWN to choose
  int quality;            // of lossy pictures, from 1 to 100; 0 to choose
  bool is_one_file;       // even if the path looks like that of a numbered sequence
  bool is_all_or_nothing; // no file is put in place unless the run is complete
} hs_sink_request;

typedef struct hs_file_sink {
  hs_sink sink;
  hs_encoder encoder;
  hs_staging staging;
  bool has_begun, has_header, is_all_or_nothing;
} hs_file_sink;

// Returns NULL after a failure.
hs_file_sink *hs_file_sink_open(const hs_sink_request *request, hs_error *error);
// Call this before any item is written. Fails if the format cannot take that metadata.
bool hs_file_sink_begin(hs_file_sink *file, const hs_metadata *metadata, hs_error *error);

// Completes the file and puts it in place. If it has no items, that is done only where the run
// `is_complete` and the format can be empty; otherwise an earlier file stays. Accepts NULL.
bool hs_file_sink_close(hs_file_sink *file, bool is_complete, hs_error *error);

#endif
