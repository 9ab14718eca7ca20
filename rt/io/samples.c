// Streams of floats take the quick ways: loops of constant length, which compilers vectorise at
// -O2. Other items go number by number, through doubles.
#include "rt/io/samples.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum { RUN = 64 };

static const hs_encoding FLOATS = {HS_NUMBER_FLOAT, 4, false};
static const float BELOW_ONE = 0x1.fffffep-1F;

hs_encoding hs_encoding_of_depth(hs_depth depth) {
  if (depth == HS_DEPTH_FLOAT || depth == HS_DEPTH_DOUBLE)
    return (hs_encoding){HS_NUMBER_FLOAT, depth == HS_DEPTH_FLOAT ? 4 : 8, false};
  return (hs_encoding){HS_NUMBER_SIGNED, (uint8_t)(depth / 8), false};
}

static bool is_all(const hs_row *row, hs_encoding encoding) {
  return row->is_uniform && hs_encoding_equal(row->columns[0], encoding);
}

static bool needs_no_conversion(const hs_samples *samples) {
  return is_all(&samples->row, samples->encoding) &&
         samples->row.count == (size_t)samples->channels;
}

static bool prepare(hs_samples *samples, const hs_item_type *item, hs_error *error) {
  samples->frame_bytes = (size_t)samples->channels * samples->encoding.bytes;
  samples->block_frames = HS_SAMPLE_BLOCK / samples->channels;
  return hs_row_create(&samples->row, item, error);
}

void hs_samples_release(hs_samples *samples) {
  hs_row_release(&samples->row);
}

// ---- One sample ----

INLINE uint64_t half_range(hs_encoding encoding) {
  return UINT64_C(1) << ((8 * encoding.bytes - 1) & 63);
}

// How many levels the file's zero lies below the middle of its range, for a stream of `own`.
static float zero_shift(const hs_samples *samples, hs_encoding own) {
  return samples->is_centred && own.kind == HS_NUMBER_FLOAT ? 0.5F : 0;
}

INLINE double load_sample(hs_encoding encoding, double shift, const unsigned char *data) {
  uint64_t bits = 0; // at the top
  for (int i = 0; i < encoding.bytes; i++)
    bits = bits >> 8 | (uint64_t)data[i] << 56;
  if (encoding.kind == HS_NUMBER_FLOAT)
    return encoding.bytes == 8 ? (hs_scalar){.integer = (int64_t)bits}.real
                               : (hs_scalar){.integer = (int64_t)(bits >> 32)}.single;
  if (encoding.kind == HS_NUMBER_UNSIGNED)
    bits ^= UINT64_C(1) << 63;
  double value = (double)(int64_t)bits * 0x1p-63;
  return shift ? value + shift / (double)half_range(encoding) : value;
}

INLINE void store_sample(hs_encoding encoding, double shift, unsigned char *data, double value) {
  uint64_t bits = 0, half = half_range(encoding);
  if (encoding.kind == HS_NUMBER_FLOAT) {
    hs_scalar number = {0};
    if (encoding.bytes == 8)
      number.real = value;
    else
      number.single = (float)value;
    bits = (uint64_t)number.integer;
  } else {
    double scale = (double)half, level = (isnan(value) ? 0 : value) * scale - shift;
    bits = level >= scale - 1 ? half - 1 : level <= -scale ? -half : (uint64_t)llrint(level);
    bits += encoding.kind == HS_NUMBER_UNSIGNED ? half : 0;
  }
  for (int i = 0; i < encoding.bytes; i++, bits >>= 8)
    data[i] = (unsigned char)bits;
}

// ---- Input ----

INLINE float widen(const unsigned char *data, size_t i, int bytes, bool is_signed, float zero) {
  if (bytes == 1)
    return (is_signed ? (float)(int8_t)data[i] : (float)data[i] - zero) * 0x1p-7F;
  if (bytes == 2) {
    int16_t level;
    memcpy(&level, data + 2 * i, sizeof level);
    return (float)level * 0x1p-15F;
  }
  int32_t level;
  if (bytes == 3)
    level = (int32_t)((uint32_t)data[3 * i] << 8 | (uint32_t)data[3 * i + 1] << 16 |
                      (uint32_t)data[3 * i + 2] << 24);
  else
    memcpy(&level, data + 4 * i, sizeof level);
  float value = (float)level * 0x1p-31F;
  return value < BELOW_ONE ? value : BELOW_ONE;
}

INLINE void widen_all(const unsigned char *restrict data, float *restrict values, size_t count,
                      int bytes, bool is_signed, float zero) {
  for (; count >= RUN; count -= RUN, data += RUN * bytes, values += RUN) {
    for (size_t i = 0; i < RUN; i++)
      values[i] = widen(data, i, bytes, is_signed, zero);
  }
  for (size_t i = 0; i < count; i++)
    values[i] = widen(data, i, bytes, is_signed, zero);
}

static void decode_floats(const hs_samples *samples, float *restrict values, size_t count) {
  hs_encoding encoding = samples->encoding;
  const unsigned char *restrict data = samples->frames;
  if (hs_encoding_equal(encoding, FLOATS)) {
    memcpy(values, data, count * sizeof *values);
  } else if (encoding.kind == HS_NUMBER_FLOAT) {
    for (size_t i = 0; i < count; i++)
      values[i] = (float)load_sample(encoding, 0, data + i * encoding.bytes);
  } else if (encoding.kind == HS_NUMBER_UNSIGNED) {
    widen_all(data, values, count, 1, false, 128 - zero_shift(samples, FLOATS));
  } else if (encoding.bytes == 1) {
    widen_all(data, values, count, 1, true, 0);
  } else if (encoding.bytes == 2) {
    widen_all(data, values, count, 2, true, 0);
  } else if (encoding.bytes == 3) {
    widen_all(data, values, count, 3, true, 0);
  } else {
    widen_all(data, values, count, 4, true, 0);
  }
}

static void mix_floats(const float *values, size_t channels, float *items, size_t lanes,
                       size_t count) {
  double share = 1.0 / (double)channels;
  for (size_t frame = 0; frame < count; frame++) {
    double sum = *values++;
    for (size_t channel = 1; channel < channels; channel++)
      sum += *values++;
    for (size_t lane = 0; lane < lanes; lane++)
      *items++ = (float)(sum * share);
  }
}

static void decode_frame(const hs_samples *samples, const unsigned char *frame,
                         unsigned char *item) {
  const hs_row *row = &samples->row;
  hs_encoding encoding = samples->encoding;
  bool is_matched = row->count == (size_t)samples->channels;
  for (size_t column = 0; column < row->count; column++) {
    hs_encoding target = row->columns[column];
    double shift = zero_shift(samples, target);
    double value = load_sample(encoding, shift, frame + (is_matched ? column : 0) * encoding.bytes);
    if (!is_matched) {
      for (int channel = 1; channel < samples->channels; channel++)
        value += load_sample(encoding, shift, frame + channel * encoding.bytes);
      value /= samples->channels;
    }
    store_sample(target, 0, item, value);
    item += target.bytes;
  }
}

void hs_samples_decode(hs_samples *samples, void *items, size_t count) {
  const hs_row *row = &samples->row;
  size_t channels = (size_t)samples->channels;
  if (!is_all(row, FLOATS)) {
    for (size_t i = 0; i < count; i++)
      decode_frame(samples, samples->frames + i * samples->frame_bytes,
                   (unsigned char *)items + i * row->bytes);
  } else if (row->count == channels) {
    decode_floats(samples, items, count * channels);
  } else {
    decode_floats(samples, samples->unmixed, count * channels);
    mix_floats(samples->unmixed, channels, items, row->count, count);
  }
}

hs_outcome hs_samples_begin_input(hs_samples *samples, hs_decoder *decoder, hs_error *error) {
  decoder->metadata.channels = samples->channels;
  const hs_item_type *item = decoder->item;
  hs_type type = hs_item_element(item);
  int wanted = hs_item_channels(item), channels = samples->channels;
  if (channels < 1 || channels > HS_MAX_CHANNELS)
    return hs_decoder_reject(decoder, error, "it claims %d channels, and the limit is %d", channels,
                             HS_MAX_CHANNELS);
  if (!wanted)
    return hs_decoder_reject(decoder, error, "samples cannot be read as items of type %s",
                             item->name);
  bool is_repeated = channels == 1 && type.kind == HS_TYPE_NUMBER;
  if (wanted != channels && wanted != 1 && !is_repeated)
    return hs_decoder_reject(decoder, error, "it has %d channel%s, and items of type %s need %d",
                             channels, channels == 1 ? "" : "s", item->name, wanted);
  return prepare(samples, item, error) ? HS_DONE : HS_BROKE;
}

hs_outcome hs_samples_read(hs_samples *samples, hs_decoder *decoder, void *items, size_t limit,
                           size_t *count, hs_error *error) {
  if (needs_no_conversion(samples))
    return hs_read_records(decoder, items, samples->frame_bytes, limit, count, error);
  do {
    size_t wanted = limit - *count, taken = 0;
    hs_outcome outcome = hs_read_records(
        decoder, samples->frames, samples->frame_bytes,
        wanted < samples->block_frames ? wanted : samples->block_frames, &taken, error);
    if (outcome != HS_DONE)
      return outcome;
    hs_samples_decode(samples, (unsigned char *)items + *count * samples->row.bytes, taken);
    *count += taken;
  } while (*count < limit && hs_input_is_ready(&decoder->input, samples->frame_bytes));
  return HS_DONE;
}

// ---- Output ----

int hs_item_channels(const hs_item_type *item) {
  hs_type type = hs_item_element(item);
  size_t columns = hs_type_columns(&type);
  return columns <= HS_MAX_CHANNELS && !hs_type_has_logic(&type) ? (int)columns : 0;
}

static hs_depth depth_of_type(const hs_type *type) {
  if (type->kind == HS_TYPE_ARRAY)
    return depth_of_type(type->parts);
  hs_depth depth = HS_DEPTH_UNKNOWN;
  if (type->kind == HS_TYPE_STRUCT) {
    for (int i = 0; i < type->count; i++) {
      hs_depth field = depth_of_type(&type->parts[i]);
      depth = field > depth ? field : depth;
    }
    return depth;
  }
  hs_encoding encoding = hs_type_encoding(type);
  if (encoding.kind == HS_NUMBER_FLOAT)
    return encoding.bytes == 4 ? HS_DEPTH_FLOAT : HS_DEPTH_DOUBLE;
  return encoding.bytes < 4 ? (hs_depth)(8 * encoding.bytes) : HS_DEPTH_32;
}

hs_depth hs_choose_depth(const hs_encoder *encoder) {
  hs_type type = hs_item_element(encoder->item);
  hs_depth own = depth_of_type(&type), input = encoder->metadata.depth;
  if (encoder->depth)
    return encoder->depth;
  if (own < HS_DEPTH_FLOAT)
    return own;
  if (!input)
    return HS_DEPTH_FLOAT;
  return input < HS_DEPTH_16 ? HS_DEPTH_16 : input < own ? input : own;
}

bool hs_choose_rate(const hs_encoder *encoder, int64_t most, int *rate, hs_error *error) {
  hs_ratio ratio = encoder->metadata.rate;
  double exact = (double)ratio.numerator / (double)ratio.denominator;
  *rate = (int)llround(exact);
  return (*rate >= 1 && *rate <= most) ||
         hs_fail(error, HS_MISUSED,
                 "%s: the rate would be %.10g Hz, and this format holds 1 to %" PRId64
                 "; give --output-rate HZ",
                 encoder->output.name, exact, most);
}

bool hs_samples_begin_output(hs_samples *samples, hs_encoder *encoder, hs_error *error) {
  return prepare(samples, encoder->item, error);
}

INLINE uint32_t bits_of(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

// Unlike `?:` on floats, gcc vectorises this.
INLINE float pick(bool condition, float yes, float no) {
  uint32_t mask = -(uint32_t)condition, bits = (bits_of(yes) & mask) | (bits_of(no) & ~mask);
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// Adding 1.5 * 2^23 leaves the nearest integer in a float's low bits.
INLINE void narrow(float value, unsigned char *data, size_t i, int bytes, float zero, float least) {
  float scale = bytes == 1 ? 0x1p7F : 0x1p15F, most = least + 2 * scale - 1;
  float level = value * scale + zero;
  level = pick(!isnan(level), level, zero);
  level = pick(level > least, level, least);
  uint32_t bits = bits_of(pick(level < most, level, most) + 0x1.8p23F);
  if (bytes == 1)
    data[i] = (uint8_t)bits;
  else
    memcpy(data + 2 * i, &(uint16_t){(uint16_t)bits}, 2);
}

// Returns how many were clipped.
INLINE int narrow_all(const float *restrict values, unsigned char *restrict data, size_t count,
                      int bytes, float zero) {
  float least = zero ? 0 : bytes == 1 ? -0x1p7F : -0x1p15F;
  int clipped = 0;
  for (; count >= RUN; count -= RUN, data += RUN * bytes, values += RUN) {
    for (size_t i = 0; i < RUN; i++) {
      clipped += fabsf(values[i]) > 1;
      narrow(values[i], data, i, bytes, zero, least);
    }
  }
  for (size_t i = 0; i < count; i++) {
    clipped += fabsf(values[i]) > 1;
    narrow(values[i], data, i, bytes, zero, least);
  }
  return clipped;
}

void hs_samples_encode(hs_samples *samples, hs_encoder *encoder, const void *items, size_t count) {
  const hs_row *row = &samples->row;
  hs_encoding encoding = samples->encoding;
  if (is_all(row, FLOATS) && encoding.bytes <= 2) {
    float zero = encoding.kind == HS_NUMBER_UNSIGNED ? 128 - zero_shift(samples, FLOATS) : 0;
    encoder->clipped += encoding.bytes == 1
                            ? narrow_all(items, samples->frames, count * row->count, 1, zero)
                            : narrow_all(items, samples->frames, count * row->count, 2, 0);
    return;
  }
  const unsigned char *from = items;
  unsigned char *to = samples->frames;
  for (size_t i = 0; i < count; i++) {
    for (size_t column = 0; column < row->count; column++) {
      hs_encoding source = row->columns[column];
      double value = load_sample(source, 0, from);
      encoder->clipped += encoding.kind != HS_NUMBER_FLOAT && fabs(value) > 1;
      store_sample(encoding, zero_shift(samples, source), to, value);
      from += source.bytes;
      to += encoding.bytes;
    }
  }
}

void hs_samples_write(hs_samples *samples, hs_encoder *encoder, const void *items, size_t count) {
  if (needs_no_conversion(samples)) {
    hs_output_write(&encoder->output, items, count * samples->frame_bytes);
    return;
  }
  for (size_t done = 0; done < count; done += samples->block_frames) {
    size_t frames = count - done < samples->block_frames ? count - done : samples->block_frames;
    hs_samples_encode(samples, encoder, (const unsigned char *)items + done * samples->row.bytes,
                      frames);
    hs_output_write(&encoder->output, samples->frames, frames * samples->frame_bytes);
  }
}
