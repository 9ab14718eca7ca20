// Sound is added after the frames are encoded. Only then is their length known, and a fault in the
// sound cannot cost any of them.
#include "rt/io/soundtrack.h"

#include "rt/io/ffmpeg_formats.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

hs_soundtrack *hs_soundtrack_create(int file, double lead) {
  hs_soundtrack *soundtrack = calloc(1, sizeof *soundtrack);
  if (!soundtrack)
    return NULL;
  soundtrack->lead = lead;
  soundtrack->file = fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (soundtrack->file >= 0)
    return hs_soundtrack_hold(soundtrack);
  free(soundtrack);
  return NULL;
}

hs_soundtrack *hs_soundtrack_hold(hs_soundtrack *soundtrack) {
  if (soundtrack)
    atomic_fetch_add(&soundtrack->holders, 1);
  return soundtrack;
}

void hs_soundtrack_release(hs_soundtrack *soundtrack) {
  if (soundtrack && atomic_fetch_sub(&soundtrack->holders, 1) == 1) {
    close(soundtrack->file);
    free(soundtrack);
  }
}

typedef enum Method { COPY, ENCODE, LEAVE_OUT } Method;

static bool can_copy(const hs_container *container, const char *codec) {
  const char *const *known = container->sounds;
  while (known && *known && strcmp(*known, codec) != 0)
    known++;
  return !known || *known;
}

static void add_sound(hs_ffmpeg *run, const hs_soundtrack *soundtrack, double seconds,
                      Method method) {
  hs_ffmpeg_set(run, "-itsoffset", "%lldus", -llround(soundtrack->lead * 1e6));
  if (seconds < soundtrack->whole * (1 - 1e-6) || soundtrack->whole == 0)
    hs_ffmpeg_set(run, "-t", "%lldus", llround((soundtrack->lead + seconds) * 1e6));
  hs_ffmpeg_add_input(run, soundtrack->file);
  hs_ffmpeg_add(run, HS_TEXTS("-map", "0:v", "-map", "1:a"));
  hs_ffmpeg_add(run, method == COPY ? HS_TEXTS("-c:a", "copy") : NULL);
}

bool hs_soundtrack_join(const hs_soundtrack *soundtrack, int video, double seconds,
                        hs_encoder *encoder, hs_error *error) {
  hs_byte_output *output = &encoder->output;
  hs_ffmpeg run = {0};
  bool is_written = false;
  const hs_container *container = encoder->format->variant;
  Method method = can_copy(container, soundtrack->codec) ? COPY : ENCODE;
  for (; !is_written && method <= LEAVE_OUT; method++) {
    if (method == LEAVE_OUT)
      hs_ffmpeg_fail(&run, "put the input's sound into", output->name, error);
    hs_ffmpeg_prepare(&run, "error");
    hs_ffmpeg_add(&run, HS_TEXTS("-fflags", "+genpts"));
    hs_ffmpeg_add_input(&run, video);
    if (method != LEAVE_OUT)
      add_sound(&run, soundtrack, seconds, method);
    if (method == ENCODE)
      hs_ffmpeg_add(&run, container->sound_options);
    hs_ffmpeg_add(&run, HS_TEXTS("-c:v", "copy"));
    hs_ffmpeg_add_output(&run, container->muxer, output->descriptor);
    is_written = hs_ffmpeg_start(&run, output->name, error) && hs_ffmpeg_wait(&run);
  }
  hs_ffmpeg_release(&run);
  if (is_written)
    hs_output_take_file(output);
  return is_written && method <= LEAVE_OUT;
}
