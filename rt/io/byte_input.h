// The bytes of a file or pipe. Headers are read through a buffer, and bulk data goes around it.
#ifndef RT_IO_BYTE_INPUT_H
#define RT_IO_BYTE_INPUT_H

#include "rt/io/stop.h"
#include "rt/job.h"

enum { HS_INPUT_BUFFER_BYTES = 64 * 1024, HS_END_OF_INPUT = -1 };
// The memory that is set aside on a header's word alone.
enum { HS_TRUSTED_BYTES = 32 << 20 };

// Once the input ends, is stopped or fails, reads come up short. `hs_input_ended` and
// `hs_input_cut_off` then turn the cause into an outcome.
typedef struct hs_byte_input {
  const char *name; // for messages
  int descriptor;
  bool is_standard, is_regular;
  int64_t file_bytes, file_offset; // of a regular file: its size, and the descriptor's position
  bool has_ended;
  int64_t look_start; // where the input was when it began only to be looked at; else -1
  int failure;        // an errno value, or 0
  hs_stop cancel;
  const hs_stop *interrupt;
  size_t begin, end; // the unread part of the buffer
  unsigned char buffer[HS_INPUT_BUFFER_BYTES];
} hs_byte_input;

// Opens `path`, or standard input if it is NULL. `interrupt` may be NULL. Close the input even
// after a failure.
bool hs_input_open(hs_byte_input *input, const char *path, const hs_stop *interrupt,
                   hs_error *error);
// Likewise takes over a non-blocking pipe. With -1, the input has a name and no bytes.
bool hs_input_adopt(hs_byte_input *input, int descriptor, const char *name,
                    const hs_stop *interrupt, hs_error *error);
// Call this before reading, to leave every byte for whoever opens the input next. A pipe can be
// read as far as half its capacity.
void hs_input_only_look(hs_byte_input *input);
void hs_input_close(hs_byte_input *input);

// Waits until `count` bytes, at most half a buffer, lie at `buffer + begin`. Returns how many
// do, which may be more, or fewer at the end.
size_t hs_input_peek(hs_byte_input *input, size_t count);
// Takes a byte, or returns HS_END_OF_INPUT.
int hs_input_byte(hs_byte_input *input);
// Takes `count` bytes, and discards them if `data` is NULL. Returns false if there were fewer.
bool hs_input_read(hs_byte_input *input, void *data, size_t count);
// Waits for one byte, then takes up to `limit` without waiting. Returns how many.
size_t hs_input_read_some(hs_byte_input *input, void *data, size_t limit);
// Gives back the last bytes that were taken: at most half a buffer of them.
void hs_input_unread(hs_byte_input *input, const void *data, size_t count);

// Whether `count` bytes can be taken without waiting.
bool hs_input_is_ready(const hs_byte_input *input, size_t count);
// Whether taking `count` bytes may wait, as it cannot in a file or once a pipe's writer has gone.
bool hs_input_may_wait(const hs_byte_input *input, size_t count);

// Where the next byte lies in a regular file; on a pipe, how many have been taken.
int64_t hs_input_offset(const hs_byte_input *input);
// Moves to an offset in a regular file.
bool hs_input_seek(hs_byte_input *input, int64_t offset);

// The unread bytes of a regular file, else -1.
int64_t hs_input_remaining(hs_byte_input *input);
// Whether the input is known to hold fewer than `count` more bytes.
bool hs_input_lacks(hs_byte_input *input, size_t count);
// The same, asked before `memory_bytes` are set aside for them. If that is above HS_TRUSTED_BYTES,
// a pipe must first show some of them.
bool hs_input_belies(hs_byte_input *input, size_t count, size_t memory_bytes);
bool hs_input_is_stopped(const hs_byte_input *input);

// The outcome of a read that came up short between two items.
hs_outcome hs_input_ended(const hs_byte_input *input, hs_error *error);
// The outcome of one that came up short inside `what`, after `whole` items.
hs_outcome hs_input_cut_off(const hs_byte_input *input, const char *what, int64_t whole,
                            hs_error *error);

// Lets a pipe hold enough that its two ends seldom wait for each other. Harmless on other files.
void hs_enlarge_pipe(int descriptor);

#endif
