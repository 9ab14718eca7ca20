// libsndfile, opened only when a file needs it: with its codecs it takes milliseconds to load, and
// programs should run where it is missing.
#ifndef RT_IO_SNDFILE_API_H
#define RT_IO_SNDFILE_API_H

#include "rt/error.h"

#include <sndfile.h>

// clang-format off
#define HS_SNDFILE_FUNCTIONS(X)                                                                    \
  X(open_virtual) X(close) X(command) X(error) X(strerror)                                         \
  X(readf_int) X(readf_float) X(writef_int) X(writef_float)
// clang-format on

typedef struct hs_sndfile_api {
#define HS_DECLARE_SNDFILE(name) __typeof__(sf_##name) *(name);
  HS_SNDFILE_FUNCTIONS(HS_DECLARE_SNDFILE)
#undef HS_DECLARE_SNDFILE
} hs_sndfile_api;

// A failure is about the file `name`.
bool hs_sndfile_load(hs_sndfile_api *api, const char *name, hs_error *error);

// libsndfile leaves surround channels as Ogg stores them. This changes frames of floats from the
// order of WAV and FLAC to Ogg's, or back.
void hs_sndfile_reorder(void *frames, size_t count, int channels, bool is_to_ogg);

#endif
