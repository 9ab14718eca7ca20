// Bytes on their way to a file or pipe. A regular file is written under another name and renamed
// into place, and never ends inside an item.
#ifndef RT_IO_BYTE_OUTPUT_H
#define RT_IO_BYTE_OUTPUT_H

#include "rt/io/pending.h"
#include "rt/io/pipe_pages.h"
#include "rt/job.h"

#include <limits.h>

enum { HS_OUTPUT_BUFFER_BYTES = 16 * 1024 };

typedef struct hs_byte_output {
  const char *name; // for messages
  int descriptor;
  int destination; // while `descriptor` is a spool file: where that goes at the end; else -1
  bool is_standard;
  char target[PATH_MAX];    // the regular file to replace, with links followed
  char temporary[PATH_MAX]; // empty where the output is written in place
  int64_t written;          // bytes that the system has taken
  int64_t whole;            // those of them that make whole items
  int failure;              // an errno value, or 0; after one, nothing more is written
  hs_pending *pending;      // what puts the file in place, or NULL if closing does
  hs_pipe_pages pages;
  size_t held;
  unsigned char buffer[HS_OUTPUT_BUFFER_BYTES];
} hs_byte_output;

// Whether `path` is NULL or another name for standard output.
bool hs_is_standard_output(const char *path);

// Unlike realpath, this also follows a link to a file that does not exist yet.
bool hs_follow_links(const char *path, char target[PATH_MAX]);

// Opens `path`, or standard output if it is NULL. There is nothing to close after a failure.
bool hs_output_open(hs_byte_output *output, const char *path, hs_error *error);

// Makes an output that has a name and takes no bytes.
void hs_output_open_nothing(hs_byte_output *output, const char *name);

// Leaves it to `pending`, unless that is NULL, to put the file in place once it is closed.
bool hs_output_postpone(hs_byte_output *output, hs_pending *pending, hs_error *error);

// Gives up the file and what it holds, and takes over `descriptor` to write there instead.
void hs_output_divert(hs_byte_output *output, int descriptor);

// Small pieces are gathered; large ones go straight from `data`. `hs_output_commit` reports
// failures.
void hs_output_write(hs_byte_output *output, const void *data, size_t bytes);
// Writes a short text, such as a header.
__attribute__((format(printf, 2, 3))) void hs_output_print(hs_byte_output *output,
                                                           const char *format, ...);
// Sends everything on, as one whole item or, if `item_bytes` is not 0, as items of that size.
// A closed pipe gives HS_ENDED.
hs_outcome hs_output_commit(hs_byte_output *output, size_t item_bytes, hs_error *error);

// Overwrites bytes that were written earlier, also after a failure. Returns false where that is
// impossible, as on a pipe.
bool hs_output_patch(hs_byte_output *output, int64_t offset, const void *data, size_t bytes);
// Makes patches possible, before anything is written. Bytes for a pipe then wait in a temporary
// file until the output is closed.
bool hs_output_allow_patches(hs_byte_output *output, hs_error *error);

// Makes `descriptor` an empty regular file that another program may fill.
bool hs_output_lend_file(hs_byte_output *output, hs_error *error);
// Counts what that program has written as whole items.
void hs_output_take_file(hs_byte_output *output);

// Opens a file with no name, or returns -1. It holds `name` for a while: beside the file that
// `output` will replace, if there is one, or else in TMPDIR. `output` may be NULL.
int hs_open_scratch(const hs_byte_output *output, const char *name, hs_error *error);

// Puts the file in place if `keep`. Otherwise any earlier file stays as it was.
bool hs_output_close(hs_byte_output *output, bool keep, hs_error *error);

#endif
