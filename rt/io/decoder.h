// Opening and closing a decoder: the steps that sources, sequences and probes share.
#ifndef RT_IO_DECODER_H
#define RT_IO_DECODER_H

#include "rt/io/format.h"

// Reads the header of a decoder whose `input`, `item` and `size` are set. If `format` is NULL, it
// is detected from the content or from `path`.
hs_outcome hs_decoder_start(hs_decoder *decoder, const hs_format *format, const char *path,
                            hs_error *error);
// Also closes the input. Call it once that has been opened, even after a failure.
void hs_decoder_close(hs_decoder *decoder);

// Opens the input of a file, or of a numbered sequence. Where it is that, `*format` is changed.
bool hs_decoder_open_input(hs_decoder *decoder, const char *path, const hs_format **format,
                           const hs_stop *interrupt, hs_error *error);

#endif
