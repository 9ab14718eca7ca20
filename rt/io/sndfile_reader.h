// Decodes audio with libsndfile, from a file or a pipe.
#ifndef RT_IO_SNDFILE_READER_H
#define RT_IO_SNDFILE_READER_H

#include "rt/io/samples.h"

typedef struct hs_sndfile_reader hs_sndfile_reader;

// Reads the header, which must be next in the input, and sets the decoder's metadata. Close the
// reader even after a failure.
hs_outcome hs_sndfile_reader_open(hs_sndfile_reader **opened, hs_decoder *decoder, hs_error *error);
// As a format's `read_plain`.
hs_outcome hs_sndfile_reader_read(hs_sndfile_reader *reader, void *items, size_t limit,
                                  size_t *count, hs_error *error);
// Accepts NULL.
void hs_sndfile_reader_close(hs_sndfile_reader *reader);

#endif
