// One run of the ffmpeg program.
//
// It gets files as open descriptors, so no name can be taken for an option, a protocol or a
// pattern. It has a process group of its own, so that Ctrl-C leaves it to finish its file.
#ifndef RT_IO_FFMPEG_H
#define RT_IO_FFMPEG_H

#include "rt/io/format.h"

#include <sys/types.h>

enum { HS_FFMPEG_MAX_ARGUMENTS = 96, HS_FFMPEG_MAX_FILES = 3 };

// All zeros is a run that has not begun.
typedef struct hs_ffmpeg {
  const char *arguments[HS_FFMPEG_MAX_ARGUMENTS];
  char texts[2048]; // of the arguments that were printed
  size_t argument_count, text_bytes;
  int files[HS_FFMPEG_MAX_FILES], file_count;

  pid_t process;  // 0 unless it is running
  int log, feed;  // while it is: its standard error, and its standard input or -1
  int status;     // from waitpid
  char *messages; // once it has ended: the log, whose lines are tagged "[error]" and so on
} hs_ffmpeg;

// Starts a new argument list, after releasing any earlier run. `level` is that of the log.
void hs_ffmpeg_prepare(hs_ffmpeg *run, const char *level);
// Adds a list that ends with NULL. The texts are not copied.
void hs_ffmpeg_add(hs_ffmpeg *run, const char *const *arguments);
// Adds an option and its value.
__attribute__((format(printf, 3, 4))) void hs_ffmpeg_set(hs_ffmpeg *run, const char *option,
                                                         const char *format, ...);
// Has each frame pass once, whatever its time. ffmpeg 5.1 gave the option a new name, and 9 dropped
// the old one.
void hs_ffmpeg_keep_frames(hs_ffmpeg *run, bool is_old);
// Each takes a regular file. The output's options go before it.
void hs_ffmpeg_add_input(hs_ffmpeg *run, int descriptor);
void hs_ffmpeg_add_output(hs_ffmpeg *run, const char *muxer, int descriptor);

// Failures are about the file `name`. Starts a run that uses neither "pipe:0" nor "pipe:1".
bool hs_ffmpeg_start(hs_ffmpeg *run, const char *name, hs_error *error);
// Starts a run that writes "pipe:1", and makes that the open `input`, which ends when `owner` is
// cancelled. Close the input if this succeeds.
bool hs_ffmpeg_start_decoding(hs_ffmpeg *run, const hs_byte_input *owner, hs_byte_input *input,
                              hs_error *error);
// Starts a run that reads "pipe:0".
bool hs_ffmpeg_start_encoding(hs_ffmpeg *run, const char *name, hs_error *error);
// Returns false if ffmpeg has gone, and then has waited for it.
bool hs_ffmpeg_feed(hs_ffmpeg *run, const void *data, size_t bytes);

// Ends its input and waits for it, unless that was done before. Returns whether it succeeded.
bool hs_ffmpeg_wait(hs_ffmpeg *run);
// Records a failure to `act` on the file `name`, with ffmpeg's last words. Returns false.
bool hs_ffmpeg_fail(const hs_ffmpeg *run, const char *act, const char *name, hs_error *error);
// Whether the log has this text.
bool hs_ffmpeg_said(const hs_ffmpeg *run, const char *text);
// Whether it refused the new name of hs_ffmpeg_keep_frames().
bool hs_ffmpeg_is_old(const hs_ffmpeg *run);
// Kills it if it is still running.
void hs_ffmpeg_release(hs_ffmpeg *run);

// Opens a regular file with all of an unread input, copying it if it must. Returns -1 after a
// failure or a stop.
int hs_ffmpeg_open_source(hs_byte_input *input, hs_error *error);

enum { HS_FFMPEG_WARNING_BYTES = 400 };

// The outcome when a decoding run's output has ended. Damage that ffmpeg got past becomes the
// decoder's warning, which is kept in `warning`.
hs_outcome hs_ffmpeg_end_decoding(hs_ffmpeg *run, hs_decoder *decoder,
                                  char warning[HS_FFMPEG_WARNING_BYTES], hs_error *error);

// For reading its log.
bool hs_text_starts(const char *text, const char *start);

#endif
