// FLAC and Ogg, through libsndfile. Ogg is written as Vorbis, and read as Vorbis or Opus.
#include "rt/io/formats.h"
#include "rt/io/sndfile_api.h"
#include "rt/io/sndfile_reader.h"

#include <errno.h>
#include <string.h>

enum { FLAC_MOST_CHANNELS = 8, FLAC_MOST_RATE = 655350 };
enum { VORBIS_MOST_CHANNELS = 255, VORBIS_MOST_RATE = 200000 };

// ---- Reading ----

static hs_outcome open_coded(hs_decoder *decoder, hs_error *error) {
  return hs_sndfile_reader_open(decoder->state, decoder, error);
}

static hs_outcome read_coded(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  return hs_sndfile_reader_read(*(hs_sndfile_reader **)decoder->state, items, limit, count, error);
}

static void release_decoder(hs_decoder *decoder) {
  hs_sndfile_reader_close(*(hs_sndfile_reader **)decoder->state);
}

// ---- The file that libsndfile writes ----

typedef struct Writer {
  hs_samples samples;
  hs_sndfile_api api;
  SNDFILE *file;
  hs_byte_output *output; // NULL once nothing more is wanted
  int64_t position, length;
  int32_t widened[HS_SAMPLE_BLOCK];
} Writer;

// FLAC goes back to fill in its length and checksum. On a pipe they stay unknown, which is allowed.
static sf_count_t on_write(const void *data, sf_count_t bytes, void *self) {
  Writer *writer = self;
  if (writer->output && writer->position < writer->length)
    hs_output_patch(writer->output, writer->position, data, (size_t)bytes);
  else if (writer->output)
    hs_output_write(writer->output, data, (size_t)bytes);
  writer->position += bytes;
  writer->length = writer->position > writer->length ? writer->position : writer->length;
  return bytes;
}

static sf_count_t on_seek(sf_count_t offset, int whence, void *self) {
  Writer *writer = self;
  int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? writer->position : writer->length;
  return writer->position = base + offset;
}

static sf_count_t on_tell(void *self) {
  return ((const Writer *)self)->position;
}

static sf_count_t on_length(void *self) {
  return ((const Writer *)self)->length;
}

// ---- Writing ----

static bool begin_coded(hs_encoder *encoder, int format, hs_depth depth, int rate,
                        hs_error *error) {
  Writer *writer = encoder->state;
  SF_INFO info = {
      .channels = hs_item_channels(encoder->item), .samplerate = rate, .format = format};
  writer->samples.channels = info.channels;
  writer->samples.encoding = hs_encoding_of_depth(depth);
  if (!hs_samples_begin_output(&writer->samples, encoder, error) ||
      !hs_sndfile_load(&writer->api, encoder->output.name, error))
    return false;
  writer->output = &encoder->output;
  SF_VIRTUAL_IO functions = {on_length, on_seek, NULL, on_write, on_tell};
  writer->file = writer->api.open_virtual(&functions, SFM_WRITE, &info, writer);
  return writer->file || hs_fail(error, HS_FAILED, "cannot write %s: %s", encoder->output.name,
                                 writer->api.strerror(NULL));
}

static bool begin_flac(hs_encoder *encoder, hs_error *error) {
  if (encoder->depth > HS_DEPTH_24)
    return hs_fail(error, HS_MISUSED, "%s: --output-depth must be 8, 16 or 24 for FLAC",
                   encoder->output.name);
  int rate = 0;
  if (!hs_choose_rate(encoder, FLAC_MOST_RATE, &rate, error))
    return false;
  if (rate > UINT16_MAX && rate % 10)
    return hs_fail(error, HS_MISUSED,
                   "%s: the rate would be %d Hz, and above 65535 FLAC holds only multiples of 10; "
                   "give --output-rate HZ",
                   encoder->output.name, rate);
  hs_depth depth = hs_choose_depth(encoder);
  depth = depth < HS_DEPTH_24 ? depth : HS_DEPTH_24;
  int samples = depth == HS_DEPTH_8    ? SF_FORMAT_PCM_S8
                : depth == HS_DEPTH_16 ? SF_FORMAT_PCM_16
                                       : SF_FORMAT_PCM_24;
  return begin_coded(encoder, SF_FORMAT_FLAC | samples, depth, rate, error);
}

static bool begin_ogg(hs_encoder *encoder, hs_error *error) {
  Writer *writer = encoder->state;
  int rate = 0;
  if (!hs_choose_rate(encoder, VORBIS_MOST_RATE, &rate, error) ||
      !begin_coded(encoder, SF_FORMAT_OGG | SF_FORMAT_VORBIS, HS_DEPTH_FLOAT, rate, error))
    return false;
  double quality = 0.7; // the usual 0.4 is meant for a last encoding, and this may not be the last
  writer->api.command(writer->file, SFC_SET_VBR_ENCODING_QUALITY, &quality, sizeof quality);
  return true;
}

static sf_count_t write_frames(Writer *writer, size_t count) {
  const hs_samples *samples = &writer->samples;
  size_t bytes = samples->encoding.bytes;
  if (samples->encoding.kind == HS_NUMBER_FLOAT)
    return writer->api.writef_float(writer->file, (const void *)samples->frames, (sf_count_t)count);
  for (size_t i = 0; i < count * (size_t)samples->channels; i++) {
    uint32_t level;
    memcpy(&level, samples->frames + i * bytes, sizeof level);
    writer->widened[i] = (int32_t)(level << (32 - 8 * bytes));
  }
  return writer->api.writef_int(writer->file, writer->widened, (sf_count_t)count);
}

static void write_coded(hs_encoder *encoder, const void *items, size_t count) {
  Writer *writer = encoder->state;
  hs_samples *samples = &writer->samples;
  for (size_t done = 0; done < count && !encoder->output.failure; done += samples->block_frames) {
    size_t frames = count - done < samples->block_frames ? count - done : samples->block_frames;
    hs_samples_encode(samples, encoder, (const unsigned char *)items + done * samples->row.bytes,
                      frames);
    if (encoder->format == &hs_format_ogg)
      hs_sndfile_reorder(samples->frames, frames, samples->channels, true);
    if (write_frames(writer, frames) != (sf_count_t)frames)
      encoder->output.failure = EIO;
    // The codec has written whole blocks, and a later failure should not take them along.
    hs_output_commit(&encoder->output, 0, &(hs_error){0});
  }
}

static void finish_coded(hs_encoder *encoder) {
  Writer *writer = encoder->state;
  if (encoder->format == &hs_format_flac &&
      writer->length == 0) // its header would wait for a first sample
    writer->api.command(writer->file, SFC_UPDATE_HEADER_NOW, NULL, 0);
  if (writer->api.close(writer->file) != 0 && !encoder->output.failure)
    encoder->output.failure = EIO;
  writer->file = NULL;
}

static void release_encoder(hs_encoder *encoder) {
  Writer *writer = encoder->state;
  writer->output = NULL;
  if (writer->file)
    writer->api.close(writer->file);
  hs_samples_release(&writer->samples);
}

static bool suits_flac(const hs_item_type *item) {
  return hs_item_channels(item) > 0 && hs_item_channels(item) <= FLAC_MOST_CHANNELS;
}

static bool suits_vorbis(const hs_item_type *item) {
  return hs_item_channels(item) > 0 && hs_item_channels(item) <= VORBIS_MOST_CHANNELS;
}

const hs_format hs_format_flac = {
    .name = "FLAC",
    .extensions = HS_TEXTS("flac"),
    .signatures = HS_TEXTS("fLaC???\""), // the length of the first block
    .holds = HS_HOLDS_PLAIN,
    .suits = suits_flac,
    .needs_rate = true,
    .decoder_bytes = sizeof(hs_sndfile_reader *),
    .encoder_bytes = sizeof(Writer),
    .open = open_coded,
    .read_plain = read_coded,
    .release_decoder = release_decoder,
    .begin = begin_flac,
    .write_plain = write_coded,
    .finish = finish_coded,
    .release_encoder = release_encoder,
};

const hs_format hs_format_ogg = {
    .name = "Ogg",
    .extensions = HS_TEXTS("ogg", "oga"),
    .signatures = HS_TEXTS("OggS?\2"), // the first page begins a stream
    .holds = HS_HOLDS_PLAIN,
    .suits = suits_vorbis,
    .needs_rate = true,
    .decoder_bytes = sizeof(hs_sndfile_reader *),
    .encoder_bytes = sizeof(Writer),
    .open = open_coded,
    .read_plain = read_coded,
    .release_decoder = release_decoder,
    .begin = begin_ogg,
    .write_plain = write_coded,
    .finish = finish_coded,
    .release_encoder = release_encoder,
};
