// WAV and RF64. Integer and float samples are framed here, since libsndfile writes no WAV to a
// pipe, waits for a full buffer when it reads one, and takes a file that is cut off for a short
// one. It decodes every other kind of sample.
#include "rt/io/formats.h"
#include "rt/io/sndfile_reader.h"

#include <string.h>

enum { TAG_INTEGER = 1, TAG_FLOAT = 3, TAG_A_LAW = 6, TAG_MU_LAW = 7, TAG_EXTENSIBLE = 0xfffe };
enum { RIFF_BYTES = 12, CHUNK_BYTES = 8, BASIC_FORMAT_BYTES = 16, EXTENSIBLE_FORMAT_BYTES = 40 };
enum { UNKNOWN_LENGTH = -1 };

static uint64_t number_at(const unsigned char *data, size_t bytes) {
  uint64_t number = 0;
  memcpy(&number, data, bytes);
  return number;
}

// `length` bytes of a format chunk are there.
static int tag_of(const unsigned char *format, size_t length) {
  int tag = (int)number_at(format, 2);
  return tag == TAG_EXTENSIBLE && length >= EXTENSIBLE_FORMAT_BYTES ? (int)number_at(format + 24, 2)
                                                                    : tag;
}

// ---- Reading ----

typedef struct Reader {
  hs_samples samples;
  hs_sndfile_reader *library; // for samples that are coded
  int64_t data_bytes;         // or UNKNOWN_LENGTH
  int64_t end_of_riff;        // as an offset in the input
  int64_t end_of_data;        // likewise, for `library`; 0 if it is unknown
  int64_t long_data_bytes;    // from RF64's own chunk
} Reader;

static hs_outcome take_format(hs_decoder *decoder, const unsigned char *format, size_t length,
                              hs_error *error) {
  hs_samples *samples = &((Reader *)decoder->state)->samples;
  if (length < BASIC_FORMAT_BYTES)
    return hs_decoder_reject(decoder, error, "damaged WAV: its format chunk is too short");
  int tag = tag_of(format, length), channels = (int)number_at(format + 2, 2);
  int frame_bytes = (int)number_at(format + 12, 2), bits = (int)number_at(format + 14, 2);
  // Samples that are narrower than their place fill its high bits.
  int bytes = channels ? frame_bytes / channels : 0;
  if (bytes == 0 || bytes * channels != frame_bytes || bits == 0 || bits > 8 * bytes)
    return hs_decoder_reject(decoder, error,
                             "damaged WAV: %d channels of %d bits do not make a frame of %d bytes",
                             channels, bits, frame_bytes);
  if (tag == TAG_FLOAT ? bytes != 4 && bytes != 8 : tag != TAG_INTEGER || bytes > 4)
    return hs_decoder_reject(decoder, error,
                             "WAV samples of kind %d with %d bits are not supported", tag, bits);
  hs_depth depth = tag == TAG_INTEGER ? (hs_depth)(8 * bytes)
                   : bytes == 4       ? HS_DEPTH_FLOAT
                                      : HS_DEPTH_DOUBLE;
  decoder->metadata.depth = depth;
  decoder->metadata.rate = hs_ratio_scale((hs_ratio){(int64_t)number_at(format + 4, 4), 1}, 1, 1);
  samples->channels = channels;
  samples->encoding = hs_encoding_of_depth(depth);
  if (depth == HS_DEPTH_8)
    samples->encoding.kind = HS_NUMBER_UNSIGNED;
  return HS_DONE;
}

// A writer that cannot go back leaves 0 or a large round number: just under 2 GiB (sox, GStreamer),
// 2 GiB (arecord) or just under 4 GiB (ffmpeg).
static int64_t length_of_data(const Reader *reader, const hs_byte_input *input, int64_t start,
                              int64_t claimed) {
  enum { MARGIN = 1 << 17 };
  int64_t rest = input->is_regular ? input->file_bytes - start : -1;
  if (claimed == UINT32_MAX)
    return reader->long_data_bytes > 0 ? reader->long_data_bytes : UNKNOWN_LENGTH;
  if (rest >= claimed && start + rest == reader->end_of_riff && (claimed || rest < MARGIN))
    return claimed;
  bool is_round = claimed == 0 || (claimed > INT32_MAX - MARGIN && claimed <= INT32_MAX + 1LL) ||
                  claimed > UINT32_MAX - MARGIN;
  return is_round ? UNKNOWN_LENGTH : claimed;
}

// Reads up to the first sample.
static hs_outcome read_chunks(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  hs_byte_input *input = &decoder->input;
  for (;;) {
    unsigned char chunk[CHUNK_BYTES], body[EXTENSIBLE_FORMAT_BYTES];
    if (!hs_input_read(input, chunk, sizeof chunk))
      return hs_decoder_cut_off_header(decoder, error);
    size_t length = number_at(chunk + 4, 4), kept = length < sizeof body ? length : sizeof body;
    if (memcmp(chunk, "data", 4) == 0) {
      reader->data_bytes = length_of_data(reader, input, hs_input_offset(input), (int64_t)length);
      return reader->samples.channels
                 ? hs_samples_begin_input(&reader->samples, decoder, error)
                 : hs_decoder_reject(decoder, error, "damaged WAV: no format precedes its data");
    }
    if (!hs_input_read(input, body, kept) ||
        !hs_input_read(input, NULL, length - kept + length % 2))
      return hs_decoder_cut_off_header(decoder, error);
    if (memcmp(chunk, "ds64", 4) == 0 && kept >= 16)
      reader->long_data_bytes = (int64_t)number_at(body + 8, 8);
    if (memcmp(chunk, "fmt ", 4) == 0 && take_format(decoder, body, kept, error) != HS_DONE)
      return HS_BROKE;
  }
}

// Takes nothing from the input, so that libsndfile can start from the beginning. Returns the kind
// of the samples, if that comes within reach, and for coded ones sets `end_of_data`.
static int look_ahead(Reader *reader, hs_byte_input *input) {
  enum { REACH = HS_INPUT_BUFFER_BYTES / 2 - CHUNK_BYTES - EXTENSIBLE_FORMAT_BYTES };
  int tag = TAG_INTEGER;
  size_t at = RIFF_BYTES;
  while (at < REACH && hs_input_peek(input, at + CHUNK_BYTES) >= at + CHUNK_BYTES) {
    const unsigned char *chunk = input->buffer + input->begin + at;
    size_t length = number_at(chunk + 4, 4);
    size_t kept = length < EXTENSIBLE_FORMAT_BYTES ? length : EXTENSIBLE_FORMAT_BYTES;
    at += CHUNK_BYTES;
    if (memcmp(chunk, "data", 4) == 0) {
      int64_t start = hs_input_offset(input) + (int64_t)at;
      int64_t bytes = length_of_data(reader, input, start, (int64_t)length);
      reader->end_of_data = bytes == UNKNOWN_LENGTH ? 0 : start + bytes;
      break;
    }
    if (memcmp(chunk, "fmt ", 4) == 0 && kept >= BASIC_FORMAT_BYTES &&
        hs_input_peek(input, at + kept) >= at + kept)
      tag = tag_of(input->buffer + input->begin + at, kept);
    at += length + length % 2;
  }
  return tag;
}

static hs_outcome open_wav(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  hs_byte_input *input = &decoder->input;
  size_t held = hs_input_peek(input, RIFF_BYTES);
  bool is_wav = hs_has_signature(input, &hs_format_wav);
  const unsigned char *riff = input->buffer + input->begin;
  if (!is_wav)
    return held < RIFF_BYTES && riff[0] == 'R'
               ? hs_decoder_cut_off_header(decoder, error)
               : hs_decoder_reject(decoder, error, "not a WAV file");
  reader->end_of_riff = hs_input_offset(input) + CHUNK_BYTES + (int64_t)number_at(riff + 4, 4);
  if (memcmp(riff, "RIFX", 4) == 0) // big-endian
    return hs_sndfile_reader_open(&reader->library, decoder, error);
  int tag = look_ahead(reader, input);
  // libsndfile's block decoders would never notice the end of a pipe.
  if (tag != TAG_INTEGER && tag != TAG_FLOAT)
    return input->is_regular || tag == TAG_A_LAW || tag == TAG_MU_LAW
               ? hs_sndfile_reader_open(&reader->library, decoder, error)
               : hs_decoder_reject(
                     decoder, error,
                     "compressed WAV (kind %d) is read only from a file, not from a pipe", tag);
  hs_input_read(input, NULL, RIFF_BYTES);
  return read_chunks(decoder, error);
}

// Data of an odd length is followed by a zero, even if its length is not given.
static bool is_at_padding(const Reader *reader, hs_decoder *decoder) {
  hs_byte_input *input = &decoder->input;
  size_t frame_bytes = reader->samples.frame_bytes;
  return frame_bytes > 1 && frame_bytes % 2 && decoder->count % 2 && hs_input_peek(input, 2) == 1 &&
         input->buffer[input->begin] == 0;
}

static hs_outcome read_coded(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  const Reader *reader = decoder->state;
  const hs_byte_input *input = &decoder->input;
  hs_outcome outcome = hs_sndfile_reader_read(reader->library, items, limit, count, error);
  int64_t end = input->is_regular ? input->file_bytes : input->file_offset;
  return outcome == HS_ENDED && end < reader->end_of_data
             ? hs_input_cut_off(input, "item", decoder->count + (int64_t)*count, error)
             : outcome;
}

static hs_outcome read_wav(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                           hs_error *error) {
  Reader *reader = decoder->state;
  if (reader->library)
    return read_coded(decoder, items, limit, count, error);
  if (reader->data_bytes == UNKNOWN_LENGTH)
    return is_at_padding(reader, decoder)
               ? hs_input_ended(&decoder->input, error)
               : hs_samples_read(&reader->samples, decoder, items, limit, count, error);
  int64_t frame_bytes = (int64_t)reader->samples.frame_bytes;
  size_t left = (size_t)(reader->data_bytes / frame_bytes - decoder->count);
  if (left == 0) // some writers count the padding as data
    return reader->data_bytes % frame_bytes > 1 ? hs_decoder_cut_off(decoder, error) : HS_ENDED;
  hs_outcome outcome =
      hs_samples_read(&reader->samples, decoder, items, left < limit ? left : limit, count, error);
  return outcome == HS_ENDED ? hs_decoder_cut_off(decoder, error) : outcome;
}

static int64_t skip_wav(hs_decoder *decoder, int64_t most) {
  const Reader *reader = decoder->state;
  if (reader->library)
    return 0;
  size_t frame_bytes = reader->samples.frame_bytes;
  int64_t left = reader->data_bytes == UNKNOWN_LENGTH
                     ? most
                     : reader->data_bytes / (int64_t)frame_bytes - decoder->count;
  return hs_skip_records(decoder, frame_bytes, left < most ? left : most);
}

static void release_reader(hs_decoder *decoder) {
  Reader *reader = decoder->state;
  hs_sndfile_reader_close(reader->library);
  hs_samples_release(&reader->samples);
}

// ---- Writing ----

typedef struct Writer {
  hs_samples samples;
  int rate;
} Writer;

typedef struct Header {
  size_t length;
  unsigned char bytes[96];
} Header;

static void put_text(Header *header, const char *text, size_t length) {
  memcpy(header->bytes + header->length, text, length);
  header->length += length;
}

static void put_number(Header *header, uint64_t number, size_t bytes) {
  put_text(header, (const char *)&number, bytes);
}

// A length that is unknown, or too great for its field, is written as ffmpeg writes it on a pipe.
static Header make_header(const Writer *writer, int64_t data_bytes) {
  const hs_samples *samples = &writer->samples;
  int tag = samples->encoding.kind == HS_NUMBER_FLOAT ? TAG_FLOAT : TAG_INTEGER;
  bool is_extensible = samples->channels > 2;
  bool is_known = data_bytes >= 0 && data_bytes < UINT32_MAX - (int64_t)sizeof(Header);
  Header header = {0};
  put_text(&header, "RIFF\xff\xff\xff\xffWAVEfmt ", 16);
  put_number(&header,
             is_extensible ? EXTENSIBLE_FORMAT_BYTES : BASIC_FORMAT_BYTES + 2 * (tag == TAG_FLOAT),
             4);
  put_number(&header, is_extensible ? TAG_EXTENSIBLE : tag, 2);
  put_number(&header, samples->channels, 2);
  put_number(&header, writer->rate, 4);
  put_number(&header, writer->rate * samples->frame_bytes, 4);
  put_number(&header, samples->frame_bytes, 2);
  put_number(&header, 8 * samples->encoding.bytes, 2);
  if (is_extensible || tag == TAG_FLOAT)
    put_number(&header, is_extensible ? EXTENSIBLE_FORMAT_BYTES - BASIC_FORMAT_BYTES - 2 : 0, 2);
  if (is_extensible) {
    put_number(&header, 8 * samples->encoding.bytes, 2);
    put_number(&header, 0, 4); // no channel is any particular loudspeaker's
    put_number(&header, tag, 4);
    put_text(&header, "\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71", 12); // the GUID's rest
  }
  if (tag == TAG_FLOAT) {
    put_text(&header, "fact\4\0\0\0", CHUNK_BYTES);
    put_number(&header, is_known ? data_bytes / samples->frame_bytes : UINT32_MAX, 4);
  }
  put_text(&header, "data", 4);
  put_number(&header, is_known ? data_bytes : UINT32_MAX, 4);
  uint32_t riff_bytes = (uint32_t)(header.length - CHUNK_BYTES + data_bytes + data_bytes % 2);
  if (is_known)
    memcpy(header.bytes + 4, &riff_bytes, sizeof riff_bytes);
  return header;
}

static bool has_channels(const hs_item_type *item) {
  return hs_item_channels(item) > 0;
}

static bool begin_wav(hs_encoder *encoder, hs_error *error) {
  Writer *writer = encoder->state;
  hs_samples *samples = &writer->samples;
  samples->channels = hs_item_channels(encoder->item);
  samples->encoding = hs_encoding_of_depth(hs_choose_depth(encoder));
  if (samples->encoding.bytes == 1)
    samples->encoding.kind = HS_NUMBER_UNSIGNED;
  encoder->item_bytes = (size_t)samples->channels * samples->encoding.bytes;
  return hs_choose_rate(encoder, INT32_MAX, &writer->rate, error) &&
         hs_samples_begin_output(samples, encoder, error);
}

static void write_header(hs_encoder *encoder) {
  Header header = make_header(encoder->state, UNKNOWN_LENGTH);
  hs_output_write(&encoder->output, header.bytes, header.length);
}

static void write_wav(hs_encoder *encoder, const void *items, size_t count) {
  hs_samples_write(&((Writer *)encoder->state)->samples, encoder, items, count);
}

static void amend_header(hs_encoder *encoder) {
  hs_byte_output *output = &encoder->output;
  int64_t data_bytes = output->whole - encoder->header_bytes;
  Header header = make_header(encoder->state, data_bytes);
  if (hs_output_patch(output, 0, header.bytes, header.length) && data_bytes % 2)
    hs_output_write(output, "", 1);
}

static void release_writer(hs_encoder *encoder) {
  hs_samples_release(&((Writer *)encoder->state)->samples);
}

const hs_format hs_format_wav = {
    .name = "WAV",
    .extensions = HS_TEXTS("wav", "wave"),
    .signatures = HS_TEXTS("RIFF????WAVE", "RF64????WAVE", "RIFX????WAVE"),
    .holds = HS_HOLDS_PLAIN,
    .suits = has_channels,
    .needs_rate = true,
    .joining = HS_JOINS_IN_PLACE,
    .decoder_bytes = sizeof(Reader),
    .encoder_bytes = sizeof(Writer),
    .open = open_wav,
    .read_plain = read_wav,
    .skip = skip_wav,
    .release_decoder = release_reader,
    .begin = begin_wav,
    .write_header = write_header,
    .write_plain = write_wav,
    .amend = amend_header,
    .release_encoder = release_writer,
};
