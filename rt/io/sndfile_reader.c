// libsndfile takes any input of ours for a file in which it can seek. It goes back only while it
// opens one, so a pipe's bytes are kept until then. It also looks at the far end, where a pipe
// shows it nothing.
#include "rt/io/sndfile_reader.h"

#include "rt/io/ogg_pages.h"
#include "rt/io/sndfile_api.h"

#include <stdlib.h>
#include <string.h>

// On a pipe, a seek further ahead than this is taken as a look at the end.
enum { LONGEST_SKIP = 16 << 20 };
static const int64_t PIPE_LENGTH = INT64_C(1) << 50;

// A codec's blocks are multiples of this many frames, so a step never waits for a block too many.
enum { STEP_FRAMES = 64 };
// More than a page, or a block of our samples, takes in any file.
enum { AMPLE_BYTES = 256 << 10 };

struct hs_sndfile_reader {
  hs_samples samples;
  hs_decoder *decoder;
  hs_sndfile_api api;
  SNDFILE *file;
  SF_INFO info;
  int64_t start;            // the input's offset at the file's first byte
  int64_t position, length; // as libsndfile sees them
  int64_t furthest;         // the end of what has been read in order
  int64_t tells;            // how often it has asked for the position while opening
  hs_ogg_pages pages;
  unsigned char *history; // the first bytes of a pipe
  size_t history_bytes;
};

// ---- The file that libsndfile sees ----

static bool extend_history(hs_sndfile_reader *reader, size_t wanted) {
  unsigned char *grown = realloc(reader->history, reader->history_bytes + wanted);
  if (!grown)
    return false;
  reader->history = grown;
  size_t count = hs_input_read_some(&reader->decoder->input, grown + reader->history_bytes, wanted);
  reader->history_bytes += count;
  return count > 0;
}

static size_t read_pipe(hs_sndfile_reader *reader, void *data, size_t limit) {
  hs_byte_input *input = &reader->decoder->input;
  size_t position = (size_t)reader->position;
  if (!reader->file && position < reader->history_bytes + LONGEST_SKIP) {
    while (position >= reader->history_bytes &&
           extend_history(reader, position - reader->history_bytes + limit)) {
    }
  }
  if (position < reader->history_bytes) {
    size_t count =
        reader->history_bytes - position < limit ? reader->history_bytes - position : limit;
    memcpy(data, reader->history + position, count);
    return count;
  }
  return reader->position == hs_input_offset(input) - reader->start
             ? hs_input_read_some(input, data, limit)
             : 0;
}

static size_t read_some(hs_sndfile_reader *reader, void *data, size_t limit) {
  hs_byte_input *input = &reader->decoder->input;
  size_t count = 0;
  if (!input->is_regular)
    count = read_pipe(reader, data, limit);
  else if (hs_input_seek(input, reader->start + reader->position))
    count = hs_input_read_some(input, data, limit);
  hs_ogg_pages_follow(&reader->pages, reader->position, data, count);
  if (reader->position <= reader->furthest && reader->position + (int64_t)count > reader->furthest)
    reader->furthest = reader->position + (int64_t)count;
  reader->position += (int64_t)count;
  return count;
}

static bool is_of_type(const hs_sndfile_reader *reader, int type) {
  return (reader->info.format & SF_FORMAT_TYPEMASK) == type;
}

// Only the FLAC and Ogg decoders accept fewer bytes than they ask for.
static sf_count_t on_read(void *data, sf_count_t bytes, void *self) {
  enum { LONGEST_FIELD = 1024 };
  hs_sndfile_reader *reader = self;
  bool may_be_short = reader->file
                          ? is_of_type(reader, SF_FORMAT_FLAC) || is_of_type(reader, SF_FORMAT_OGG)
                          : bytes > LONGEST_FIELD;
  sf_count_t done = 0;
  while (done < bytes) {
    size_t count = read_some(reader, (unsigned char *)data + done, (size_t)(bytes - done));
    done += (sf_count_t)count;
    if (count == 0 || (may_be_short && !hs_input_is_ready(&reader->decoder->input, 1)))
      break;
  }
  return done;
}

static sf_count_t on_seek(sf_count_t offset, int whence, void *self) {
  hs_sndfile_reader *reader = self;
  int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? reader->position : reader->length;
  if (offset < -base || offset > PIPE_LENGTH)
    return -1;
  return reader->position = base + offset;
}

// A chunk's length can send libsndfile round in a circle, in which it notes each chunk that it
// passes. It leaves off when it finds itself at the end.
static sf_count_t on_tell(void *self) {
  enum { MOST_TELLS = 100000 };
  hs_sndfile_reader *reader = self;
  return !reader->file && ++reader->tells > MOST_TELLS ? reader->length : reader->position;
}

static sf_count_t on_length(void *self) {
  return ((const hs_sndfile_reader *)self)->length;
}

// ---- Samples ----

static hs_depth depth_of(int format) {
  switch (format & SF_FORMAT_SUBMASK) {
  case SF_FORMAT_PCM_S8:
  case SF_FORMAT_PCM_U8:
    return HS_DEPTH_8;
  case SF_FORMAT_PCM_24:
    return HS_DEPTH_24;
  case SF_FORMAT_PCM_32:
    return HS_DEPTH_32;
  case SF_FORMAT_FLOAT:
  case SF_FORMAT_DOUBLE:
    return HS_DEPTH_FLOAT;
  default:
    return HS_DEPTH_16;
  }
}

static bool decodes_to_integers(int format) {
  int type = format & SF_FORMAT_TYPEMASK;
  return type == SF_FORMAT_FLAC || (format & SF_FORMAT_SUBMASK) <= SF_FORMAT_PCM_U8;
}

hs_outcome hs_sndfile_reader_open(hs_sndfile_reader **opened, hs_decoder *decoder,
                                  hs_error *error) {
  hs_byte_input *input = &decoder->input;
  hs_sndfile_reader *reader = *opened = calloc(1, sizeof *reader);
  if (!reader) {
    hs_fail(error, HS_FAILED, "out of memory");
    return HS_BROKE;
  }
  if (!hs_sndfile_load(&reader->api, input->name, error))
    return HS_BROKE;
  reader->decoder = decoder;
  reader->start = hs_input_offset(input);
  reader->length = input->is_regular ? hs_input_remaining(input) : PIPE_LENGTH;
  SF_VIRTUAL_IO functions = {on_length, on_seek, on_read, NULL, on_tell};
  reader->file = reader->api.open_virtual(&functions, SFM_READ, &reader->info, reader);
  if (!reader->file && (input->failure || hs_input_is_stopped(input)))
    return hs_input_ended(input, error);
  if (!reader->file)
    return hs_decoder_reject(decoder, error, "cannot be read as %s%s: %s", decoder->format->name,
                             input->has_ended ? ", and may be cut off" : "",
                             reader->api.strerror(NULL));
  decoder->metadata.rate = hs_ratio_scale((hs_ratio){reader->info.samplerate, 1}, 1, 1);
  decoder->metadata.depth = depth_of(reader->info.format);
  reader->samples.channels = reader->info.channels;
  reader->samples.encoding =
      hs_encoding_of_depth(decodes_to_integers(reader->info.format) ? HS_DEPTH_32 : HS_DEPTH_FLOAT);
  return hs_samples_begin_input(&reader->samples, decoder, error);
}

static hs_outcome check_ogg_end(hs_sndfile_reader *reader, int64_t whole, hs_error *error) {
  hs_decoder *decoder = reader->decoder;
  const hs_ogg_pages *pages = &reader->pages;
  unsigned char rest[4096];
  if (decoder->input.is_regular)
    reader->position = reader->furthest;
  while (!pages->has_second_stream && !pages->is_lost && read_some(reader, rest, sizeof rest)) {
  }
  if (pages->has_second_stream)
    return hs_decoder_reject(decoder, error,
                             "several Ogg streams follow one another, and only the first was read; "
                             "ffmpeg can join them");
  if (pages->end_of_stream && pages->end_of_stream <= reader->furthest)
    return HS_ENDED;
  return pages->is_lost ? hs_decoder_reject(decoder, error, "damaged Ogg: a page is missing")
                        : hs_input_cut_off(&decoder->input, "item", whole, error);
}

// The outcome after the last of `whole` frames.
static hs_outcome check_end(hs_sndfile_reader *reader, int64_t whole, hs_error *error) {
  hs_decoder *decoder = reader->decoder;
  hs_byte_input *input = &decoder->input;
  if (input->failure || hs_input_is_stopped(input))
    return hs_input_ended(input, error);
  bool is_ogg = is_of_type(reader, SF_FORMAT_OGG);
  if (is_ogg && check_ogg_end(reader, whole, error) == HS_BROKE)
    return HS_BROKE;
  // Other lengths are guesses from the length of the file.
  bool has_length =
      (is_ogg || is_of_type(reader, SF_FORMAT_FLAC)) && reader->info.frames < PIPE_LENGTH;
  if (has_length && whole == reader->info.frames)
    return HS_ENDED;
  if (reader->api.error(reader->file) || (has_length && whole < reader->info.frames))
    return hs_decoder_reject(decoder, error, "it is cut off or damaged after %lld items",
                             (long long)whole);
  return HS_ENDED;
}

// A FLAC decoder goes on after a damaged block, and puts silence in its place.
static size_t decode(hs_sndfile_reader *reader, size_t wanted) {
  void *frames = reader->samples.frames;
  sf_count_t taken = reader->samples.encoding.kind == HS_NUMBER_FLOAT
                         ? reader->api.readf_float(reader->file, frames, (sf_count_t)wanted)
                         : reader->api.readf_int(reader->file, frames, (sf_count_t)wanted);
  return taken < 0 || ((size_t)taken == wanted && reader->api.error(reader->file)) ? 0
                                                                                   : (size_t)taken;
}

hs_outcome hs_sndfile_reader_read(hs_sndfile_reader *reader, void *items, size_t limit,
                                  size_t *count, hs_error *error) {
  hs_samples *samples = &reader->samples;
  hs_byte_input *input = &reader->decoder->input;
  size_t safe_frames = 0; // that can be decoded without waiting
  do {
    int64_t whole = reader->decoder->count + (int64_t)*count;
    size_t wanted = STEP_FRAMES - (size_t)whole % STEP_FRAMES;
    wanted = wanted < samples->block_frames ? wanted : samples->block_frames;
    wanted = wanted < limit - *count ? wanted : limit - *count;
    size_t taken = decode(reader, wanted);
    if (is_of_type(reader, SF_FORMAT_OGG))
      hs_sndfile_reorder(samples->frames, taken, samples->channels, false);
    hs_samples_decode(samples, (unsigned char *)items + *count * samples->row.bytes, taken);
    *count += taken;
    if (taken < wanted)
      return check_end(reader, whole + (int64_t)taken, error);
    if (safe_frames > taken)
      safe_frames -= taken;
    else
      safe_frames = hs_input_may_wait(input, AMPLE_BYTES) ? 0 : samples->block_frames;
  } while (*count < limit && safe_frames);
  return HS_DONE;
}

void hs_sndfile_reader_close(hs_sndfile_reader *reader) {
  if (!reader)
    return;
  if (reader->file)
    reader->api.close(reader->file);
  hs_samples_release(&reader->samples);
  free(reader->history);
  free(reader);
}
