// Pictures that ffmpeg encodes. Video becomes 8-bit 4:2:0 at limited range, which every player
// takes.
#include "rt/io/ffmpeg_formats.h"
#include "rt/io/soundtrack.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const hs_container *container_of(const hs_encoder *encoder) {
  return encoder->format->variant;
}

static bool is_video(const hs_encoder *encoder) {
  hs_picture_coding coding = container_of(encoder)->coding;
  return coding != HS_CODING_GIF && coding != HS_CODING_STILL;
}

static hs_ratio rate_of(const hs_encoder *encoder) {
  return encoder->metadata.rate.numerator ? encoder->metadata.rate : (hs_ratio){25, 1};
}

void hs_video_adapt(const hs_metadata *metadata, hs_layout *layout) {
  (void)metadata;
  hs_layout_set_white(layout, UINT8_MAX);
  layout->lanes = layout->lanes == 1 ? 1 : 3;
}

void hs_video_adapt_still(const hs_metadata *metadata, hs_layout *layout) {
  hs_adapt_to_integers(metadata, layout);
  hs_adapt_to_pixels(layout);
}

// Frames cannot be sent twice, so a brief run shows this while the first is being made. If it does
// not start, neither will the one that encodes, which says why.
static void ask_if_old(hs_ffmpeg *run) {
  hs_ffmpeg_prepare(run, "error");
  hs_ffmpeg_keep_frames(run, false);
  hs_ffmpeg_add(run, HS_TEXTS("-version"));
  hs_ffmpeg_start(run, "", &(hs_error){0});
}

bool hs_video_begin(hs_encoder *encoder, hs_error *error) {
  hs_video_writer *writer = encoder->state;
  if (!hs_output_lend_file(&encoder->output, error))
    return false;
  if (!encoder->format->holds_one_item)
    ask_if_old(&writer->run);
  if (!is_video(encoder) || !encoder->metadata.soundtrack)
    return true;
  writer->silent_file = hs_open_scratch(&encoder->output, encoder->output.name, error);
  if (writer->silent_file >= 0)
    writer->soundtrack = hs_soundtrack_hold(encoder->metadata.soundtrack);
  return writer->silent_file >= 0;
}

// ffmpeg takes grey for full range, so luma that came from a video gets its chroma planes back.
static hs_layout layout_to_send(const hs_encoder *encoder) {
  hs_layout layout = encoder->layout;
  if (layout.lanes == 1 && encoder->metadata.has_limited_grey && is_video(encoder)) {
    layout.arrangement = HS_PLANES;
    layout.lanes = 3;
    layout.subsampling = (hs_subsampling){1, 1};
  }
  return layout;
}

// ---- Arguments ----

// Planes stay in their own matrix, even an unknown one.
static hs_matrix matrix_of(const hs_encoder *encoder) {
  hs_matrix input = encoder->metadata.first.matrix;
  return encoder->layout.arrangement == HS_PLANES || input == HS_MATRIX_2020
             ? input
             : hs_video_usual_matrix(&encoder->layout);
}

static bool is_known(const char *tag) {
  return *tag && strcmp(tag, "unknown") != 0 && strcmp(tag, "reserved") != 0;
}

static void add_tag(hs_ffmpeg *run, const char *option, const char *value) {
  // ffmpeg prints two transfer functions under names that its options lack.
  if (strcmp(option, "-color_trc") == 0 && strncmp(value, "bt470", 5) == 0)
    value = value[5] == 'm' ? "gamma22" : "gamma28";
  if (is_known(value))
    hs_ffmpeg_add(run, HS_TEXTS(option, value));
}

static void add_video_filters(hs_ffmpeg *run, hs_encoder *encoder, const char *aspect) {
  static const char *const MATRICES[] = {"", "smpte170m", "bt709", "bt2020nc"};
  const hs_metadata *metadata = &encoder->metadata;
  hs_layout sent = layout_to_send(encoder);
  hs_matrix matrix = matrix_of(encoder);
  bool has_planes = sent.arrangement == HS_PLANES && sent.lanes > 1;
  const char *range = has_planes && metadata->range != HS_RANGE_FULL ? "tv" : "pc";
  const char *weights = matrix == HS_MATRIX_709    ? "bt709"
                        : matrix == HS_MATRIX_2020 ? "bt2020"
                                                   : "bt601";
  // Unless it is told the matrix of planes, a recent ffmpeg converts them to that of the tag.
  char matrices[64] = "";
  if (matrix || !has_planes)
    snprintf(matrices, sizeof matrices, "in_color_matrix=%s:out_color_matrix=%s:", weights,
             weights);
  char padding[128] = "";
  int right = sent.width % 2, bottom = sent.height % 2;
  if (container_of(encoder)->coding == HS_CODING_H264 && right + bottom) {
    snprintf(padding, sizeof padding,
             "format=yuv444p,pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,", right,
             bottom, right, bottom);
    encoder->warning = "H.264 needs even sizes, so the last row or column is repeated";
  }
  // Without full_chroma_inp, the last pixel of an odd row takes colour from the next row. A
  // recent ffmpeg takes primaries and transfer from the frames, and an old one from its options.
  hs_ffmpeg_set(run, "-vf",
                "scale=in_range=%s:out_range=tv:%s"
                "flags=bicubic+accurate_rnd+full_chroma_inp,%sformat=yuv420p,%s,"
                "setparams=color_primaries=%s:color_trc=%s",
                range, matrices, padding, aspect,
                is_known(metadata->primaries) ? metadata->primaries : "auto",
                is_known(metadata->transfer) ? metadata->transfer : "auto");
  add_tag(run, "-color_range", "tv");
  add_tag(run, "-colorspace", MATRICES[matrix]);
  add_tag(run, "-color_primaries", metadata->primaries);
  add_tag(run, "-color_trc", metadata->transfer);
}

// Quality 95 is about where each codec's loss stops showing.
static void add_coding(hs_ffmpeg *run, hs_encoder *encoder) {
  const hs_container *container = container_of(encoder);
  int loss = 100 - encoder->quality;
  hs_ratio ratio = encoder->metadata.aspect.numerator ? encoder->metadata.aspect : (hs_ratio){1, 1};
  char aspect[80];
  snprintf(aspect, sizeof aspect, "setsar=r=%" PRId64 "/%" PRId64 ":max=65535", ratio.numerator,
           ratio.denominator);
  if (is_video(encoder))
    add_video_filters(run, encoder, aspect);
  switch (container->coding) {
  case HS_CODING_H264:
    hs_ffmpeg_set(run, "-crf", "%d", 16 + loss * 35 / 99);
    hs_ffmpeg_add(run, HS_TEXTS("-preset", "veryfast"));
    break;
  case HS_CODING_VP9:
    hs_ffmpeg_set(run, "-crf", "%d", 18 + loss * 45 / 99);
    hs_ffmpeg_add(run, HS_TEXTS("-b:v", "0", "-cpu-used", "5", "-row-mt", "1"));
    break;
  case HS_CODING_MPEG:
    hs_ffmpeg_set(run, "-q:v", "%d", 1 + loss * 30 / 99);
    break;
  case HS_CODING_GIF: // a palette for each frame, so that none need wait for the last
    hs_ffmpeg_set(run, "-vf",
                  "%s,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1",
                  aspect);
    break;
  case HS_CODING_STILL:
    hs_ffmpeg_set(run, "-quality", "%d", encoder->quality);
    break;
  }
  hs_ffmpeg_add(run, container->options);
}

static bool start_encoding(hs_encoder *encoder, hs_error *error) {
  hs_video_writer *writer = encoder->state;
  hs_ffmpeg *run = &writer->run;
  hs_layout sent = layout_to_send(encoder);
  hs_ratio rate = rate_of(encoder);
  char pixels[32];
  hs_video_name_pixels(&sent, pixels, sizeof pixels);
  hs_ffmpeg_wait(run);
  bool is_old = hs_ffmpeg_is_old(run);
  hs_ffmpeg_prepare(run, "error");
  hs_ffmpeg_set(run, "-pixel_format", "%s", pixels);
  hs_ffmpeg_set(run, "-video_size", "%dx%d", sent.width, sent.height);
  hs_ffmpeg_set(run, "-framerate", "%" PRId64 "/%" PRId64, rate.numerator, rate.denominator);
  hs_ffmpeg_add(run, HS_TEXTS("-f", "rawvideo", "-i", "pipe:0"));
  if (!encoder->format->holds_one_item)
    hs_ffmpeg_keep_frames(run, is_old);
  add_coding(run, encoder);
  hs_ffmpeg_add_output(run, container_of(encoder)->muxer,
                       writer->soundtrack ? writer->silent_file : encoder->output.descriptor);
  return hs_ffmpeg_start_encoding(run, encoder->output.name, error);
}

// ---- Frames ----

static bool feed_neutral(hs_ffmpeg *run, size_t bytes) {
  unsigned char neutral[32 * 1024];
  memset(neutral, 128, sizeof neutral);
  for (; bytes > sizeof neutral; bytes -= sizeof neutral)
    hs_ffmpeg_feed(run, neutral, sizeof neutral);
  return hs_ffmpeg_feed(run, neutral, bytes);
}

bool hs_video_write(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  hs_ffmpeg *run = &((hs_video_writer *)encoder->state)->run;
  if (encoder->count == 0 && !start_encoding(encoder, error))
    return false;
  hs_layout sent = layout_to_send(encoder);
  for (int part = 0; part < hs_layout_part_count(&sent); part++) {
    size_t bytes = hs_layout_part_bytes(&sent, part);
    if (!(part < hs_layout_part_count(&encoder->layout) ? hs_ffmpeg_feed(run, parts[part], bytes)
                                                        : feed_neutral(run, bytes)))
      return hs_ffmpeg_fail(run, "write", encoder->output.name, error);
  }
  return true;
}

bool hs_video_collect(hs_encoder *encoder, hs_error *error) {
  hs_video_writer *writer = encoder->state;
  if (encoder->count == 0)
    return true;
  if (!writer->run.process || !hs_ffmpeg_wait(&writer->run))
    return hs_ffmpeg_fail(&writer->run, "write", encoder->output.name, error);
  if (!writer->soundtrack) {
    hs_output_take_file(&encoder->output);
    return true;
  }
  hs_ratio rate = rate_of(encoder);
  double seconds = (double)encoder->count * (double)rate.denominator / (double)rate.numerator;
  return hs_soundtrack_join(writer->soundtrack, writer->silent_file, seconds, encoder, error);
}

void hs_video_release_encoder(hs_encoder *encoder) {
  hs_video_writer *writer = encoder->state;
  hs_ffmpeg_release(&writer->run);
  if (writer->soundtrack)
    close(writer->silent_file);
  hs_soundtrack_release(writer->soundtrack);
}
