// Sampled signals: frames of interleaved channels in a file, and the stream's items.
//
// Every integer type spans -1 to 1, with zero at the middle of an unsigned one's range. Samples
// round to nearest and are clipped. An item's numbers are its channels. On input, several channels
// are averaged for an item of one number, and one channel is repeated for an item of several.
#ifndef RT_IO_SAMPLES_H
#define RT_IO_SAMPLES_H

#include "rt/io/format.h"
#include "rt/io/numbers.h"

enum { HS_MAX_CHANNELS = 1024, HS_SAMPLE_BLOCK = 16 * 1024 };

// Set the first three members, then call one of the `begin` functions.
typedef struct hs_samples {
  hs_encoding encoding; // little-endian
  int channels;
  // Zero lies between the two middle values, as in a radio's bytes. This concerns floats only.
  bool is_centred;

  hs_row row;
  size_t frame_bytes, block_frames;
  // Each holds `block_frames` of the file's channels.
  _Alignas(double) unsigned char frames[HS_SAMPLE_BLOCK * sizeof(double)];
  float unmixed[HS_SAMPLE_BLOCK];
} hs_samples;

hs_encoding hs_encoding_of_depth(hs_depth depth);

// ---- Input ----

// Fails if the channels do not suit the stream's items.
hs_outcome hs_samples_begin_input(hs_samples *samples, hs_decoder *decoder, hs_error *error);
// Converts the first `count` of `frames`.
void hs_samples_decode(hs_samples *samples, void *items, size_t count);
// A format's `read_plain`, where frames lie in the file one after another.
hs_outcome hs_samples_read(hs_samples *samples, hs_decoder *decoder, void *items, size_t limit,
                           size_t *count, hs_error *error);

// ---- Output ----

// The channels that items of this type make, or 0 if they are not samples.
int hs_item_channels(const hs_item_type *item);
// What was asked for; else what the items need if they are integers; else the input's depth, but
// at least 16 bits; else floats.
hs_depth hs_choose_depth(const hs_encoder *encoder);
// Gives the encoder's rate in whole hertz, or fails if that is 0 or above `most`.
bool hs_choose_rate(const hs_encoder *encoder, int64_t most, int *rate, hs_error *error);

bool hs_samples_begin_output(hs_samples *samples, hs_encoder *encoder, hs_error *error);
// Converts at most `block_frames` items into `frames`, and counts what is clipped.
void hs_samples_encode(hs_samples *samples, hs_encoder *encoder, const void *items, size_t count);
// A format's `write_plain`, where frames lie in the file one after another.
void hs_samples_write(hs_samples *samples, hs_encoder *encoder, const void *items, size_t count);

void hs_samples_release(hs_samples *samples);

#endif
