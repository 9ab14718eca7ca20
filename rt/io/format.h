// The interface of a file format. Each format is one file, and one line of the table in formats.c.
//
// A format reads and writes its own layout. Conversion to and from the stream's type, the choice of
// format, and the safety of output files are done for it.
#ifndef RT_IO_FORMAT_H
#define RT_IO_FORMAT_H

#include "rt/io/byte_input.h"
#include "rt/io/byte_output.h"
#include "rt/io/layout.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "raw data is used as it lies");

// Unknown if either term is 0.
typedef struct hs_ratio {
  int64_t numerator, denominator;
} hs_ratio;

// Multiplies, and gives lowest terms that fit an int32_t, approximating if it must.
hs_ratio hs_ratio_scale(hs_ratio ratio, int64_t multiplier, int64_t divisor);

// What --size gives: the width first.
typedef struct hs_dimensions {
  int count;
  int32_t sizes[HS_MAX_RANK];
} hs_dimensions;

static inline double hs_dimensions_elements(hs_dimensions size) {
  double elements = 1;
  for (int axis = 0; axis < size.count; axis++)
    elements *= size.sizes[axis];
  return elements;
}

typedef enum hs_colour_range { HS_RANGE_UNKNOWN, HS_RANGE_LIMITED, HS_RANGE_FULL } hs_colour_range;

// The samples of an audio file. Each value for integers is their number of bits.
typedef enum hs_depth {
  HS_DEPTH_UNKNOWN = 0,
  HS_DEPTH_8 = 8,
  HS_DEPTH_16 = 16,
  HS_DEPTH_24 = 24,
  HS_DEPTH_32 = 32,
  HS_DEPTH_FLOAT,
  HS_DEPTH_DOUBLE
} hs_depth;

typedef struct hs_soundtrack hs_soundtrack;

// What carries through from an input to an output. All zeros means that nothing is known.
typedef struct hs_metadata {
  hs_ratio rate, aspect; // items in a second; a pixel's width to its height
  hs_colour_range range;
  char interlacing;   // as in Y4M
  const char *siting; // of 4:2:0 chroma, as in Y4M: "jpeg", "mpeg2", "paldv"
  hs_layout first;    // of the input's first item, as its file has it
  hs_depth depth;
  int channels;          // of a sound
  bool has_item_axis;    // a .npy file's first axis counts its items
  bool has_limited_grey; // a stream's grey is video's luma, from 16 to 235
  bool is_numbered;      // the input is a sequence, which starts at `first_number`
  int64_t first_number;
  char primaries[16], transfer[16]; // of a video's colours, as ffmpeg names them
  hs_soundtrack *soundtrack;        // of a video, or NULL; it lasts while its source is open
} hs_metadata;

// Whether several processes can each encode a run of one file's items. They can if, after the first
// item, an item's bytes depend on nothing but the item.
typedef enum hs_joining {
  HS_JOINS_NEVER,
  HS_JOINS_AT_END,  // the items may differ in size
  HS_JOINS_IN_PLACE // they all take as many bytes
} hs_joining;

typedef struct hs_format hs_format;

typedef struct hs_decoder {
  const hs_format *format;
  const hs_format *member_format; // of the files of a sequence; NULL to detect it
  hs_byte_input input;
  const hs_item_type *item; // the stream's
  hs_dimensions size;
  hs_metadata metadata;
  hs_layout layout;    // of the coming item
  int64_t count;       // items read
  const char *warning; // about a conversion that may surprise, or NULL
  bool is_shared;      // among ranks, which find their places with `skip`
  void *state;         // the format's: `decoder_bytes` of zeros at first
} hs_decoder;

typedef struct hs_encoder {
  const hs_format *format;
  const hs_format *member_format; // of the files of a sequence
  hs_byte_output output;
  const hs_item_type *item; // the stream's
  hs_metadata metadata;
  hs_layout layout;     // of the item being written
  int64_t count;        // items written
  hs_depth depth;       // as asked for
  int quality;          // of lossy pictures, from 1 to 100
  const char *warning;  // about a change that may surprise, or NULL
  int64_t clipped;      // samples that were too large for the file
  size_t item_bytes;    // of a plain item in the file, if all are the same; else 0
  int64_t header_bytes; // what `write_header` wrote
  hs_joining joining;   // the format's, unless `begin` changes it
  void *state;          // the format's: `encoder_bytes` of zeros at first
} hs_encoder;

enum { HS_HOLDS_PLAIN = 1, HS_HOLDS_IMAGES = 2, HS_HOLDS_ARRAYS = 4 };

// A list that ends with NULL.
#define HS_TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct hs_format {
  const char *name;
  const char *const *extensions; // ends with NULL, as does the next
  // NULL if headerless. '?' is any byte, '_' is a zero, and '~' is a space or '#'.
  const char *const *signatures;
  unsigned holds;
  bool (*suits)(const hs_item_type *item); // optional: a further limit on what can be written
  bool holds_one_item, has_one_size, holds_empty_items, needs_rate, is_text;
  bool is_external; // the ffmpeg program reads and writes it
  hs_joining joining;
  const void *variant; // for functions that serve several formats
  const char *advice;  // set for a format that is only recognised: what to do instead

  size_t decoder_bytes, encoder_bytes;

  // Optional: reads the file's header, and sets `metadata`.
  hs_outcome (*open)(hs_decoder *decoder, hs_error *error);
  // Reads up to the coming item's data, and sets `layout`. The first call also sets `metadata`.
  hs_outcome (*next)(hs_decoder *decoder, hs_error *error);
  // Reads that item. A part after the first may be NULL, and is then skipped.
  hs_outcome (*read)(hs_decoder *decoder, void *const *parts, hs_error *error);
  // Waits for one item, and for no other. `*count` starts at 0, and counts whatever the outcome.
  hs_outcome (*read_plain)(hs_decoder *decoder, void *items, size_t limit, size_t *count,
                           hs_error *error);
  // Optional: passes over up to `most` items of a regular file without decoding them, and returns
  // how many. With 0 the caller reads on instead. Items with parts have had `next` called first.
  int64_t (*skip)(hs_decoder *decoder, int64_t most);
  // Optional: estimates the items left, where the bytes left are no guide. Below 1 is unknown.
  int64_t (*remaining)(const hs_decoder *decoder);
  void (*release_decoder)(hs_decoder *decoder); // optional

  // Optional: checks and prepares, once `metadata` is known. It writes nothing.
  bool (*begin)(hs_encoder *encoder, hs_error *error);
  // Optional: called before the first item, or at the end if there is none.
  void (*write_header)(hs_encoder *encoder);
  // Optional: changes the stream's layout into the nearest one that the format has.
  void (*adapt)(const hs_metadata *metadata, hs_layout *layout);
  // Writes one item. Failures of the output itself are noticed afterwards.
  bool (*write)(hs_encoder *encoder, const void *const *parts, hs_error *error);
  void (*write_plain)(hs_encoder *encoder, const void *items, size_t count);
  void (*finish)(hs_encoder *encoder); // optional: completes the file
  // In place of `finish`, where another program makes the file. It calls hs_output_take_file if
  // there is something to keep, which there may be even after a failure.
  bool (*collect)(hs_encoder *encoder, hs_error *error);
  // Optional: corrects the header for the items that the file has, also after a failed write.
  void (*amend)(hs_encoder *encoder);
  void (*release_encoder)(hs_encoder *encoder); // optional
};

// ---- For formats to use ----

// Records that the input is not valid. Returns HS_BROKE.
__attribute__((format(printf, 3, 4))) hs_outcome
hs_decoder_reject(const hs_decoder *decoder, hs_error *error, const char *format, ...);
// Refuses a `layout` that is empty or absurdly large, or that needs more than the rest of the file,
// given that it takes at least `file_bytes` there.
hs_outcome hs_decoder_check_size(hs_decoder *decoder, size_t file_bytes, hs_error *error);
// The outcome of a short read inside the coming frame.
hs_outcome hs_decoder_cut_off(const hs_decoder *decoder, hs_error *error);
// Likewise inside the file's header.
hs_outcome hs_decoder_cut_off_header(const hs_decoder *decoder, hs_error *error);

// Waits for one record, then takes up to `limit` whole ones without waiting. Sets `*count`.
hs_outcome hs_read_records(hs_decoder *decoder, void *records, size_t record_bytes, size_t limit,
                           size_t *count, hs_error *error);

// For `skip`: passes over up to `most` whole records.
int64_t hs_skip_records(hs_decoder *decoder, size_t record_bytes, int64_t most);

// A format's `read`, `skip` and `write`, where the file has the parts one after another as they
// are.
hs_outcome hs_read_parts(hs_decoder *decoder, void *const *parts, hs_error *error);
int64_t hs_skip_parts(hs_decoder *decoder, int64_t most);
bool hs_write_parts(hs_encoder *encoder, const void *const *parts, hs_error *error);

// For `adapt`. Floats become 8-bit integers, or 16-bit ones if the input was that deep.
void hs_adapt_to_integers(const hs_metadata *metadata, hs_layout *layout);
// For `adapt`. Planes become grey or RGB pixels.
void hs_adapt_to_pixels(hs_layout *layout);

#endif
