// Headerless data. "raw" is the stream's own items, little-endian; "yuv" is planar 4:2:0 video.
#include "rt/io/formats.h"
#include "rt/io/numbers.h"

static const hs_subsampling SUBSAMPLING_420 = {1, 1};

// ---- Arrays and images ----

static hs_outcome next_of_layout(hs_decoder *decoder, hs_layout layout, hs_error *error) {
  static const char *const FORMS[] = {"", "N", "WxH", "WxHxD"};
  int rank = decoder->item->kind == HS_ITEM_YUV ? 2 : decoder->item->rank;
  if (decoder->size.count != rank) {
    hs_fail(error, HS_MISUSED, "%s has no header, so items of type %s need --size %s",
            decoder->input.name, decoder->item->name, FORMS[rank]);
    return HS_BROKE;
  }
  layout.width = decoder->size.sizes[0];
  layout.height = rank > 1 ? decoder->size.sizes[1] : 1;
  layout.layers = rank > 2 ? decoder->size.sizes[2] : 1;
  if (layout.arrangement == HS_PLANES)
    layout.subsampling = SUBSAMPLING_420;
  decoder->layout = layout;
  if (!hs_input_peek(&decoder->input, 1))
    return hs_input_ended(&decoder->input, error);
  return hs_decoder_check_size(decoder, hs_layout_bytes(&layout), error);
}

static hs_outcome next_raw(hs_decoder *decoder, hs_error *error) {
  return next_of_layout(decoder, hs_layout_of_item(decoder->item), error);
}

// Any byte but 0 is true, and programs rely on true being 1.
static unsigned char *normalise_value(const hs_type *type, unsigned char *data) {
  for (int i = 0; i < type->count; i++) {
    if (type->kind == HS_TYPE_ARRAY || type->kind == HS_TYPE_STRUCT) {
      data = normalise_value(type->kind == HS_TYPE_ARRAY ? type->parts : &type->parts[i], data);
      continue;
    }
    if (type->scalar == HS_BOOLEAN)
      *data = *data != 0;
    data += hs_type_encoding(type).bytes;
  }
  return data;
}

static void normalise_booleans(const hs_item_type *item, unsigned char *data, size_t bytes) {
  hs_type type = hs_item_element(item);
  if (!hs_type_has_logic(&type))
    return;
  for (const unsigned char *end = data + bytes; data < end;)
    data = normalise_value(&type, data);
}

static hs_outcome read_raw(hs_decoder *decoder, void *const *parts, hs_error *error) {
  hs_outcome outcome = hs_read_parts(decoder, parts, error);
  if (outcome == HS_DONE)
    normalise_booleans(decoder->item, parts[0], hs_layout_part_bytes(&decoder->layout, 0));
  return outcome;
}

// ---- Plain items ----

// A `bit` is an int in memory. As in StreamIt, a file has eight in a byte, the highest first.
typedef struct Bits {
  int byte, count; // the bits not yet read, or not yet written
} Bits;

static bool is_bit(const hs_item_type *item) {
  return item->kind == HS_ITEM_PLAIN && item->type && item->type->kind == HS_TYPE_BIT;
}

static size_t take_bits(hs_byte_input *input, Bits *bits, int32_t *items, size_t limit) {
  size_t count = 0;
  for (; count < limit; count++) {
    if (bits->count == 0) {
      if ((count && !hs_input_is_ready(input, 1)) || !hs_input_peek(input, 1))
        break;
      *bits = (Bits){hs_input_byte(input), 8};
    }
    items[count] = (bits->byte >> --bits->count) & 1;
  }
  return count;
}

static void put_bit(hs_encoder *encoder, bool bit) {
  Bits *bits = encoder->state;
  bits->byte = bits->byte << 1 | bit;
  if (++bits->count == 8) {
    hs_output_write(&encoder->output, &(uint8_t){bits->byte}, 1);
    *bits = (Bits){0};
  }
}

static void pad_bits(hs_encoder *encoder) {
  while (((const Bits *)encoder->state)->count)
    put_bit(encoder, false);
}

static hs_outcome read_plain(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                             hs_error *error) {
  hs_byte_input *input = &decoder->input;
  size_t item_bytes = decoder->item->bytes;
  if (is_bit(decoder->item)) {
    *count = take_bits(input, decoder->state, items, limit);
    return *count ? HS_DONE : hs_input_ended(input, error);
  }
  hs_outcome outcome = hs_read_records(decoder, items, item_bytes, limit, count, error);
  normalise_booleans(decoder->item, items, *count * item_bytes);
  return outcome;
}

static void write_plain(hs_encoder *encoder, const void *items, size_t count) {
  if (!is_bit(encoder->item)) {
    hs_output_write(&encoder->output, items, count * encoder->item->bytes);
    return;
  }
  for (size_t i = 0; i < count; i++)
    put_bit(encoder, ((const int32_t *)items)[i] != 0);
}

// ---- The two formats ----

static int64_t skip_raw(hs_decoder *decoder, int64_t most) {
  const Bits *bits = decoder->state;
  if (decoder->item->kind != HS_ITEM_PLAIN)
    return hs_skip_parts(decoder, most);
  if (is_bit(decoder->item))
    return bits->count ? 0 : 8 * hs_skip_records(decoder, 1, most / 8);
  return hs_skip_records(decoder, decoder->item->bytes, most);
}

static bool begin_raw(hs_encoder *encoder, hs_error *error) {
  (void)error;
  encoder->item_bytes = is_bit(encoder->item) ? 1 : encoder->item->bytes;
  if (encoder->item->kind == HS_ITEM_PLAIN)
    encoder->joining = is_bit(encoder->item) ? HS_JOINS_NEVER : HS_JOINS_IN_PLACE;
  return true;
}

// Planes keep their own subsampling.
static void adapt_yuv(const hs_metadata *metadata, hs_layout *layout) {
  (void)metadata;
  if (layout->arrangement != HS_PLANES || layout->lanes == 1)
    layout->subsampling = SUBSAMPLING_420;
  layout->arrangement = HS_PLANES;
  layout->lanes = 3;
  hs_layout_set_white(layout, layout->scalar == HS_USHORT ? UINT16_MAX : UINT8_MAX);
}

static hs_outcome next_yuv(hs_decoder *decoder, hs_error *error) {
  hs_layout layout = hs_layout_of_item(decoder->item);
  adapt_yuv(&decoder->metadata, &layout);
  return next_of_layout(decoder, layout, error);
}

const hs_format hs_format_raw = {
    .name = "raw data",
    .extensions = (const char *const[]){"raw", NULL},
    .holds = HS_HOLDS_PLAIN | HS_HOLDS_IMAGES | HS_HOLDS_ARRAYS,
    .joining = HS_JOINS_AT_END,
    .decoder_bytes = sizeof(Bits),
    .encoder_bytes = sizeof(Bits),
    .next = next_raw,
    .read = read_raw,
    .read_plain = read_plain,
    .skip = skip_raw,
    .begin = begin_raw,
    .write = hs_write_parts,
    .write_plain = write_plain,
    .finish = pad_bits,
};

const hs_format hs_format_yuv = {
    .name = "raw YUV",
    .extensions = (const char *const[]){"yuv", NULL},
    .holds = HS_HOLDS_IMAGES,
    .has_one_size = true,
    .joining = HS_JOINS_IN_PLACE,
    .next = next_yuv,
    .read = hs_read_parts,
    .skip = hs_skip_parts,
    .adapt = adapt_yuv,
    .write = hs_write_parts,
};
