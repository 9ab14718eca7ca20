// libjpeg, opened only when a file needs it, and the catching of its errors.
#ifndef RT_IO_JPEG_API_H
#define RT_IO_JPEG_API_H

#include "rt/error.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

// clang-format off
#define HS_JPEG_FUNCTIONS(X)                                                                       \
  X(std_error) X(destroy) X(resync_to_restart)                                            \
  X(CreateDecompress) X(save_markers) X(read_header) X(start_decompress) X(read_scanlines)         \
  X(finish_decompress) X(has_multiple_scans)                                                       \
  X(CreateCompress) X(set_defaults) X(set_quality) X(start_compress) X(write_scanlines)            \
  X(finish_compress)
// clang-format on

typedef struct hs_jpeg_api {
  struct jpeg_error_mgr errors; // first, so that a codec's `err` leads here
  jmp_buf escape;               // where an error goes; set it before each use of the library
  char message[JMSG_LENGTH_MAX];
#define HS_DECLARE_JPEG(name) __typeof__(jpeg_##name) *(name);
  HS_JPEG_FUNCTIONS(HS_DECLARE_JPEG)
#undef HS_DECLARE_JPEG
} hs_jpeg_api;

// A failure is about the file `name`.
bool hs_jpeg_load(hs_jpeg_api *api, const char *name, hs_error *error);

#endif
