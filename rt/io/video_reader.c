// Pictures that ffmpeg decodes. A first run describes the first frame, after any rotation. A second
// sends every frame once, as raw samples in the layout nearest to the file's own.
#include "rt/io/ffmpeg_formats.h"
#include "rt/io/soundtrack.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// ---- The description ----

// What follows `label` in `text`, or "".
static const char *after(const char *text, const char *label) {
  const char *found = strstr(text, label);
  return found ? found + strlen(label) : "";
}

static void copy_word(const char *text, char *word, size_t bytes) {
  snprintf(word, bytes, "%.*s", (int)strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_"), text);
}

// What follows `kind` in the next line that lists such a stream, or "". A title or a comment may
// hold the same words.
static const char *next_stream(const char *log, const char *kind) {
  while (*(log = after(log, "\n[info] "))) {
    const char *line = log + strspn(log, " "), *found = after(line, kind);
    if (hs_text_starts(line, "Stream #") && *found && found < strchrnul(line, '\n'))
      return found;
  }
  return "";
}

// Two numbers with one character between them.
static hs_ratio pair_at(const char *text) {
  char *end = NULL;
  int64_t first = strtoll(text, &end, 10);
  return (hs_ratio){first, *end ? strtoll(end + 1, NULL, 10) : 0};
}

// The bits in a sample of one of ffmpeg's pixel formats. Only deep ones name a byte order.
static int depth_of(const char *pixels) {
  size_t end = strlen(pixels);
  if (end < 4 || (strcmp(pixels + end - 2, "le") != 0 && strcmp(pixels + end - 2, "be") != 0))
    return 8;
  size_t start = end - 2;
  while (start && strchr("0123456789", pixels[start - 1]))
    start--;
  long number = strtol(pixels + start, NULL, 10);
  bool is_packed_in_two_bytes = number == 444 || number == 555 || number == 565;
  return is_packed_in_two_bytes ? 8 : number >= 9 && number <= 14 ? (int)number : 16;
}

static void choose_layout(const char *pixels, hs_layout *layout) {
  bool has_alpha = hs_text_starts(pixels, "ya") || hs_text_starts(pixels, "yuva") ||
                   hs_text_starts(pixels, "gbrap") || strstr(pixels, "rgba") ||
                   strstr(pixels, "bgra") || hs_text_starts(pixels, "argb") ||
                   hs_text_starts(pixels, "abgr");
  bool is_halved =
      strstr(pixels, "420") || hs_text_starts(pixels, "nv12") || hs_text_starts(pixels, "p01");
  int depth = depth_of(pixels);
  layout->lanes =
      hs_text_starts(pixels, "gray") || hs_text_starts(pixels, "mono") ? 1 : 3 + has_alpha;
  if (hs_text_starts(pixels, "yu") || hs_text_starts(pixels, "uy") || is_halved) {
    layout->arrangement = HS_PLANES;
    layout->subsampling.x = is_halved || strstr(pixels, "422") ? 1 : strstr(pixels, "411") ? 2 : 0;
    layout->subsampling.y = is_halved;
  } else if (depth > 8) {
    depth = 16;
  }
  hs_layout_set_white(layout, (1 << depth) - 1);
}

static void take_colour(hs_decoder *decoder, const char *frame) {
  hs_video_reader *reader = decoder->state;
  hs_layout *layout = &decoder->layout;
  hs_metadata *metadata = &decoder->metadata;
  char pixels[sizeof reader->pixels];
  copy_word(after(frame, " fmt:"), pixels, sizeof pixels);
  choose_layout(pixels, layout);
  hs_video_name_pixels(layout, reader->pixels, sizeof reader->pixels);
  bool is_jpeg = hs_text_starts(pixels, "yuvj");
  if (is_jpeg && strcmp(pixels + 4, reader->pixels + 3) == 0)
    memcpy(reader->pixels, pixels, sizeof pixels);
  reader->is_rearranged = strcmp(pixels, reader->pixels) != 0;
  copy_word(after(frame, " color_primaries:"), metadata->primaries, sizeof metadata->primaries);
  copy_word(after(frame, " color_trc:"), metadata->transfer, sizeof metadata->transfer);
  if (layout->arrangement != HS_PLANES)
    return;
  bool is_full = is_jpeg || hs_text_starts(after(frame, " color_range:"), "pc");
  metadata->range = is_full ? HS_RANGE_FULL : HS_RANGE_LIMITED;
  metadata->siting = is_jpeg ? "jpeg" : "mpeg2";
  const char *space = after(frame, " color_space:");
  bool is_601 = hs_text_starts(space, "bt470") || hs_text_starts(space, "smpte170") ||
                hs_text_starts(space, "fcc");
  layout->matrix =
      hs_text_starts(space, "bt709") || hs_text_starts(space, "smpte240") ? HS_MATRIX_709
      : hs_text_starts(space, "bt2020")                                   ? HS_MATRIX_2020
      : is_601 || is_jpeg || decoder->format->holds_one_item              ? HS_MATRIX_601
                                                             : hs_video_usual_matrix(layout);
}

// Frames that come unevenly get their mean rate, which keeps the video as long as its sound. The
// log has that to two decimals.
static hs_ratio rate_of(const char *log) {
  hs_ratio nominal = hs_ratio_scale(pair_at(after(log, ", frame_rate: ")), 1, 1);
  const char *stream = next_stream(log, ": Video: "), *unit = strstr(stream, " fps");
  if (!unit || unit > strchrnul(stream, '\n'))
    return nominal;
  while (unit > stream && unit[-1] != ' ')
    unit--;
  char *end = NULL;
  double mean = strtod(unit, &end);
  double miss = fabs(mean * (double)nominal.denominator - (double)nominal.numerator);
  if (*end != ' ' || mean < 1 ||
      miss < 0.002 * (double)nominal.numerator + 0.005 * (double)nominal.denominator)
    return nominal;
  return hs_ratio_scale((hs_ratio){llround(mean * 100), 100}, 1, 1);
}

static double seconds_of(const char *clock) {
  double seconds = 0;
  for (char *end = NULL;; clock = end + 1) {
    seconds = seconds * 60 + strtod(clock, &end);
    if (*end != ':')
      return seconds;
  }
}

static void name_sound_codec(const char *log, hs_soundtrack *soundtrack) {
  const char *track = next_stream(log, ": Audio: ");
  copy_word(track, soundtrack->codec, sizeof soundtrack->codec);
  for (; *track; track = next_stream(track, ": Audio: ")) {
    if (!hs_text_starts(track, soundtrack->codec))
      soundtrack->codec[0] = '\0';
  }
}

static hs_outcome take_description(hs_decoder *decoder, const char *log, hs_error *error) {
  hs_video_reader *reader = decoder->state;
  hs_metadata *metadata = &decoder->metadata;
  const char *frame = after(after(log, "] config in time_base"), " pts_time:");
  if (!*frame) {
    hs_outcome outcome = hs_ffmpeg_end_decoding(&reader->run, decoder, reader->warning, error);
    if (decoder->warning)
      hs_ffmpeg_fail(&reader->run, "read", decoder->input.name, error);
    return decoder->warning ? HS_BROKE : outcome;
  }
  hs_ratio size = pair_at(after(frame, " s:"));
  decoder->layout = (hs_layout){
      .width = (int32_t)size.numerator, .height = (int32_t)size.denominator, .layers = 1};
  take_colour(decoder, frame);
  metadata->aspect = hs_ratio_scale(pair_at(after(frame, " sar:")), 1, 1);
  if (decoder->format->holds_one_item)
    return hs_decoder_check_size(decoder, 0, error);
  const char *fields = after(frame, " i:");
  metadata->interlacing = *fields == 'T' ? 't' : *fields == 'B' ? 'b' : 'p';
  metadata->rate = rate_of(log);
  reader->seconds = seconds_of(after(log, "]   Duration: "));
  if (*next_stream(log, ": Audio: ")) {
    metadata->soundtrack = hs_soundtrack_create(reader->file, fmax(strtod(frame, NULL), 0));
    if (!metadata->soundtrack)
      return hs_decoder_reject(decoder, error, "out of memory");
    name_sound_codec(log, metadata->soundtrack);
  }
  return hs_decoder_check_size(decoder, 0, error);
}

// ---- Decoding ----

static void prepare(hs_video_reader *reader, const char *level) {
  hs_ffmpeg_prepare(&reader->run, level);
  hs_ffmpeg_add(&reader->run, HS_TEXTS("-fflags", "+discardcorrupt"));
  hs_ffmpeg_add_input(&reader->run, reader->file);
  hs_ffmpeg_add(&reader->run, HS_TEXTS("-map", "0:V:0"));
  hs_ffmpeg_keep_frames(&reader->run, reader->is_old);
}

// False if ffmpeg did not start.
static bool describe(hs_decoder *decoder, hs_error *error) {
  hs_video_reader *reader = decoder->state;
  hs_ffmpeg *run = &reader->run;
  prepare(reader, "info");
  hs_ffmpeg_add(run, HS_TEXTS("-frames:v", "1", "-vf", "showinfo", "-f", "null", "-"));
  if (!hs_ffmpeg_start(run, decoder->input.name, error))
    return false;
  if (hs_ffmpeg_wait(run) || reader->is_old || !hs_ffmpeg_is_old(run))
    return true;
  reader->is_old = true;
  return describe(decoder, error);
}

hs_outcome hs_video_open(hs_decoder *decoder, hs_error *error) {
  hs_video_reader *reader = decoder->state;
  hs_ffmpeg *run = &reader->run;
  reader->file = hs_ffmpeg_open_source(&decoder->input, error);
  reader->has_file = reader->file >= 0;
  if (!reader->has_file)
    return hs_input_is_stopped(&decoder->input) ? HS_ENDED : HS_BROKE;
  if (!describe(decoder, error))
    return HS_BROKE;
  if (hs_ffmpeg_wait(run) && run->messages)
    return take_description(decoder, run->messages, error);
  if (hs_ffmpeg_said(run, "matches no streams"))
    return hs_decoder_reject(decoder, error, "it has no video in it");
  hs_ffmpeg_fail(run, "read", decoder->input.name, error);
  return HS_BROKE;
}

static bool start_decoding(hs_decoder *decoder, hs_error *error) {
  hs_video_reader *reader = decoder->state;
  hs_ffmpeg *run = &reader->run;
  const char *range = decoder->metadata.range == HS_RANGE_LIMITED ? "tv" : "pc";
  prepare(reader, "warning");
  // Frames are numbered afresh, since ffmpeg takes two in one tick for an error.
  if (reader->is_rearranged && decoder->layout.arrangement == HS_PLANES)
    hs_ffmpeg_set(run, "-vf", "settb=1,setpts=N,scale=in_range=%s:out_range=%s", range, range);
  else
    hs_ffmpeg_add(run, HS_TEXTS("-vf", "settb=1,setpts=N"));
  hs_ffmpeg_add(run, HS_TEXTS("-pix_fmt", reader->pixels, "-f", "rawvideo", "pipe:1"));
  reader->is_decoding = hs_ffmpeg_start_decoding(run, &decoder->input, &reader->frames, error);
  return reader->is_decoding;
}

hs_outcome hs_video_next(hs_decoder *decoder, hs_error *error) {
  hs_video_reader *reader = decoder->state;
  // The description has shown that there is a first frame, so a probe need not decode it.
  if (decoder->count == 0 || hs_input_peek(&reader->frames, 1))
    return HS_DONE;
  hs_outcome outcome = hs_ffmpeg_end_decoding(&reader->run, decoder, reader->warning, error);
  const hs_metadata *metadata = &decoder->metadata;
  if (metadata->soundtrack && metadata->rate.numerator && outcome == HS_ENDED &&
      !hs_input_is_stopped(&decoder->input))
    metadata->soundtrack->whole = (double)decoder->count * (double)metadata->rate.denominator /
                                  (double)metadata->rate.numerator;
  return outcome;
}

hs_outcome hs_video_read(hs_decoder *decoder, void *const *parts, hs_error *error) {
  hs_video_reader *reader = decoder->state;
  if (!reader->is_decoding && !start_decoding(decoder, error))
    return HS_BROKE;
  for (int part = 0; part < hs_layout_part_count(&decoder->layout); part++) {
    if (hs_input_read(&reader->frames, parts[part], hs_layout_part_bytes(&decoder->layout, part)))
      continue;
    hs_outcome outcome = hs_ffmpeg_end_decoding(&reader->run, decoder, reader->warning, error);
    return outcome == HS_BROKE ? outcome : hs_decoder_cut_off(decoder, error);
  }
  return HS_DONE;
}

int64_t hs_video_remaining(const hs_decoder *decoder) {
  hs_ratio rate = decoder->metadata.rate;
  if (!rate.numerator)
    return 1 - decoder->count;
  double seconds = ((const hs_video_reader *)decoder->state)->seconds;
  return llround(seconds * (double)rate.numerator / (double)rate.denominator) - decoder->count;
}

void hs_video_release_decoder(hs_decoder *decoder) {
  hs_video_reader *reader = decoder->state;
  hs_ffmpeg_release(&reader->run);
  if (reader->is_decoding)
    hs_input_close(&reader->frames);
  if (reader->has_file)
    close(reader->file);
  hs_soundtrack_release(decoder->metadata.soundtrack);
}
