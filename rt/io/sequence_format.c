// A numbered sequence, as a format whose frames are files of other formats. The decoder's input and
// the encoder's output have the pattern as their name, and no bytes.
#include "rt/io/decoder.h"
#include "rt/io/file_sink.h"
#include "rt/io/formats.h"
#include "rt/io/sequence.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// ---- Reading ----

typedef struct Reader {
  hs_sequence_numbers numbers;
  size_t opened; // how many of them
  bool is_open;
  hs_decoder member;
  char path[PATH_MAX], warning[128];
} Reader;

static void note_gaps(hs_decoder *decoder) {
  Reader *reader = decoder->state;
  const int64_t *values = reader->numbers.values;
  size_t count = reader->numbers.count, before = 0;
  int64_t missing = values[count - 1] - values[0] + 1 - (int64_t)count;
  if (!missing)
    return;
  while (values[before + 1] == values[before] + 1)
    before++;
  char others[48] = "";
  if (missing > 1)
    snprintf(others, sizeof others, " (and %" PRId64 " more)", missing - 1);
  snprintf(reader->warning, sizeof reader->warning,
           "number %" PRId64 " is missing%s; the files after the gap are read too",
           values[before] + 1, others);
  decoder->warning = reader->warning;
}

static hs_outcome open_sequence(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  if (!hs_sequence_list(decoder->input.name, &reader->numbers))
    return hs_decoder_reject(decoder, error, "cannot read its folder: %s", strerror(errno));
  if (reader->numbers.count == 0)
    return hs_decoder_reject(decoder, error, "no file matches this numbered name");
  note_gaps(decoder);
  return HS_DONE;
}

static void close_member(Reader *reader) {
  if (reader->is_open)
    hs_decoder_close(&reader->member);
  reader->is_open = false;
}

static hs_outcome open_member(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  hs_decoder *member = &reader->member;
  close_member(reader);
  if (!hs_sequence_path(decoder->input.name, reader->numbers.values[reader->opened++],
                        reader->path))
    return hs_decoder_reject(decoder, error, "%s", strerror(ENAMETOOLONG));
  *member = (hs_decoder){.item = decoder->item, .size = decoder->size};
  reader->is_open = true;
  if (!hs_input_open(&member->input, reader->path, decoder->input.interrupt, error))
    return HS_BROKE;
  return hs_decoder_start(member, decoder->member_format, reader->path, error);
}

// Ranks find their places by counting files.
static hs_outcome reject_member(const hs_decoder *member, hs_error *error) {
  return hs_decoder_reject(member, error,
                           "ranks can share a numbered sequence only if each file holds one frame");
}

static hs_outcome next_frame(hs_decoder *decoder, hs_error *error) {
  Reader *reader = decoder->state;
  hs_decoder *member = &reader->member;
  hs_outcome outcome = reader->is_open ? member->format->next(member, error) : HS_ENDED;
  while (outcome == HS_ENDED && reader->opened < reader->numbers.count &&
         !hs_input_is_stopped(&decoder->input)) {
    outcome = open_member(decoder, error);
    if (outcome == HS_DONE)
      outcome = member->format->next(member, error);
    if (outcome == HS_ENDED && decoder->is_shared && !hs_input_is_stopped(&member->input))
      outcome = reject_member(member, error);
  }
  decoder->layout = member->layout;
  if (decoder->count == 0) {
    decoder->metadata = member->metadata;
    decoder->metadata.soundtrack = NULL;
    decoder->metadata.is_numbered = true;
    decoder->metadata.first_number = reader->numbers.values[0];
  }
  return outcome;
}

static hs_outcome read_frame(hs_decoder *decoder, void *const *parts, hs_error *error) {
  Reader *reader = decoder->state;
  hs_decoder *member = &reader->member;
  hs_outcome outcome = member->format->read(member, parts, error);
  member->count += outcome == HS_DONE;
  if (outcome != HS_DONE || !decoder->is_shared)
    return outcome;
  outcome = member->format->next(member, error);
  if (outcome != HS_ENDED)
    return outcome == HS_DONE ? reject_member(member, error) : outcome;
  close_member(reader);
  return HS_DONE;
}

static int64_t skip_files(hs_decoder *decoder, int64_t most) {
  Reader *reader = decoder->state;
  int64_t count = (int64_t)(reader->numbers.count - reader->opened) + 1;
  count = count < most ? count : most;
  close_member(reader);
  reader->opened += (size_t)count - 1;
  return count;
}

static int64_t remaining(const hs_decoder *decoder) {
  return (int64_t)((const Reader *)decoder->state)->numbers.count - decoder->count;
}

static void release(hs_decoder *decoder) {
  Reader *reader = decoder->state;
  close_member(reader);
  free(reader->numbers.values);
}

// ---- Writing ----

static bool write_frame(hs_encoder *encoder, const void *const *parts, hs_error *error) {
  hs_metadata metadata = encoder->metadata;
  metadata.soundtrack = NULL;
  metadata.has_item_axis = false;
  char path[PATH_MAX];
  int64_t number = (metadata.is_numbered ? metadata.first_number : 1) + encoder->count;
  if (!hs_sequence_path(encoder->output.name, number, path))
    return hs_fail(error, HS_FAILED, "%s: %s", encoder->output.name, strerror(ENAMETOOLONG));
  hs_sink_request request = {.path = path,
                             .format = encoder->member_format,
                             .item = encoder->item,
                             .quality = encoder->quality,
                             .is_one_file = true};
  hs_file_sink *file = hs_file_sink_open(&request, error);
  hs_shape shape = hs_layout_shape(&encoder->layout, encoder->item);
  bool is_written = file &&
                    hs_output_postpone(&file->encoder.output, encoder->output.pending, error) &&
                    hs_file_sink_begin(file, &metadata, error) &&
                    file->sink.write(file, &shape, parts, error) != HS_BROKE;
  return hs_file_sink_close(file, is_written, error) && is_written;
}

const hs_format hs_format_sequence = {
    .name = "a numbered sequence",
    .holds = HS_HOLDS_IMAGES,
    .holds_empty_items = true, // each file's own format decides
    .decoder_bytes = sizeof(Reader),
    .open = open_sequence,
    .next = next_frame,
    .read = read_frame,
    .skip = skip_files,
    .remaining = remaining,
    .release_decoder = release,
    .write = write_frame,
};
