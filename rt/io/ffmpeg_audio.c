// Sounds that ffmpeg decodes and encodes. They come from it as WAV, and go to it as raw floats.
#include "rt/io/decoder.h"
#include "rt/io/ffmpeg_formats.h"
#include "rt/io/formats.h"
#include "rt/io/samples.h"

#include <errno.h>
#include <unistd.h>

// ---- Reading ----

typedef struct Reader {
  hs_ffmpeg run;
  hs_decoder wav;
  bool is_decoding;
  char warning[HS_FFMPEG_WARNING_BYTES];
} Reader;

static hs_outcome open_sound(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  hs_ffmpeg *run = &reader->run;
  int file = hs_ffmpeg_open_source(&decoder->input, error);
  if (file < 0)
    return hs_input_is_stopped(&decoder->input) ? HS_ENDED : HS_BROKE;
  hs_ffmpeg_prepare(run, "warning");
  hs_ffmpeg_add_input(run, file);
  hs_ffmpeg_add(run, HS_TEXTS("-map", "0:a:0", "-c:a", "pcm_f32le", "-f", "wav", "pipe:1"));
  reader->is_decoding = hs_ffmpeg_start_decoding(run, &decoder->input, &reader->wav.input, error);
  close(file);
  if (!reader->is_decoding)
    return HS_BROKE;
  if (!hs_input_peek(&reader->wav.input, 1))
    return hs_ffmpeg_end_decoding(run, decoder, reader->warning, error);
  reader->wav.item = decoder->item;
  hs_outcome outcome = hs_decoder_start(&reader->wav, &hs_format_wav, NULL, error);
  decoder->metadata = reader->wav.metadata;
  decoder->metadata.depth = HS_DEPTH_16;
  return outcome;
}

static hs_outcome read_sound(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  Reader *reader = decoder->state;
  hs_outcome outcome = hs_format_wav.read_plain(&reader->wav, items, limit, count, error);
  reader->wav.count += (int64_t)*count;
  return outcome == HS_ENDED ? hs_ffmpeg_end_decoding(&reader->run, decoder, reader->warning, error)
                             : outcome;
}

static int64_t remaining(const hs_decoder *decoder) {
  (void)decoder;
  return -1;
}

static void release_reader(hs_decoder *decoder) {
  Reader *reader = decoder->state;
  hs_ffmpeg_release(&reader->run);
  if (reader->is_decoding)
    hs_decoder_close(&reader->wav);
}

// ---- Writing ----

typedef struct Writer {
  hs_ffmpeg run;
  hs_samples samples;
} Writer;

static bool has_channels(const hs_item_type *item) {
  return hs_item_channels(item) > 0;
}

static bool begin(hs_encoder *encoder, hs_error *error) {
  Writer *writer = encoder->state;
  hs_ffmpeg *run = &writer->run;
  const hs_container *container = encoder->format->variant;
  int rate = 0;
  writer->samples.encoding = hs_encoding_of_depth(HS_DEPTH_FLOAT);
  writer->samples.channels = hs_item_channels(encoder->item);
  if (!hs_choose_rate(encoder, INT32_MAX, &rate, error) ||
      !hs_samples_begin_output(&writer->samples, encoder, error) ||
      !hs_output_lend_file(&encoder->output, error))
    return false;
  hs_ffmpeg_prepare(run, "error");
  hs_ffmpeg_set(run, "-ar", "%d", rate);
  hs_ffmpeg_set(run, "-ac", "%d", writer->samples.channels);
  hs_ffmpeg_add(run, HS_TEXTS("-f", "f32le", "-i", "pipe:0"));
  hs_ffmpeg_add(run, container->options);
  hs_ffmpeg_add_output(run, container->muxer, encoder->output.descriptor);
  return hs_ffmpeg_start_encoding(run, encoder->output.name, error);
}

static void write_sound(hs_encoder *encoder, const void *items, size_t count) {
  Writer *writer = encoder->state;
  hs_samples *samples = &writer->samples;
  for (size_t done = 0; done < count; done += samples->block_frames) {
    size_t frames = count - done < samples->block_frames ? count - done : samples->block_frames;
    hs_samples_encode(samples, encoder, (const char *)items + done * samples->row.bytes, frames);
    if (!hs_ffmpeg_feed(&writer->run, samples->frames, frames * samples->frame_bytes))
      encoder->output.failure = EPIPE; // this ends the run, and `collect` says why
  }
}

static bool collect(hs_encoder *encoder, hs_error *error) {
  hs_ffmpeg *run = &((Writer *)encoder->state)->run;
  if (!run->process || !hs_ffmpeg_wait(run))
    return hs_ffmpeg_fail(run, "write", encoder->output.name, error);
  hs_output_take_file(&encoder->output);
  return true;
}

static void release_writer(hs_encoder *encoder) {
  Writer *writer = encoder->state;
  hs_ffmpeg_release(&writer->run);
  hs_samples_release(&writer->samples);
}

#define SOUND(label, container, settings, ...)                                                     \
  {                                                                                                \
    .name = (label), .extensions = HS_TEXTS(__VA_ARGS__), .holds = HS_HOLDS_PLAIN,                 \
    .variant = &(const hs_container){.muxer = (container), .options = (settings)},                 \
    .suits = has_channels, .needs_rate = true, .is_external = true,                                \
    .decoder_bytes = sizeof(Reader), .open = open_sound, .read_plain = read_sound,                 \
    .remaining = remaining, .release_decoder = release_reader, .encoder_bytes = sizeof(Writer),    \
    .begin = begin, .write_plain = write_sound, .collect = collect,                                \
    .release_encoder = release_writer                                                              \
  }

const hs_format hs_format_mp3 = SOUND("MP3", "mp3", HS_TEXTS("-q:a", "2"), "mp3");
const hs_format hs_format_m4a = SOUND("M4A", "ipod", NULL, "m4a");
const hs_format hs_format_aac = SOUND("AAC", "adts", NULL, "aac");
const hs_format hs_format_opus = SOUND("Opus", "opus", NULL, "opus");
const hs_format hs_format_wma = SOUND("WMA", "asf", NULL, "wma");
const hs_format hs_format_aiff = SOUND("AIFF", "aiff", NULL, "aiff", "aif");
const hs_format hs_format_au = SOUND("Sun audio", "au", NULL, "au");
const hs_format hs_format_caf = SOUND("CAF", "caf", NULL, "caf");
