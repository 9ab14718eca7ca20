#include "rt/io/formats.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// It is only recognised, so that it gets advice in place of being misread.
static const hs_format archive = {
    .name = "NumPy's .npz",
    .extensions = HS_TEXTS("npz"),
    .holds = HS_HOLDS_PLAIN | HS_HOLDS_IMAGES | HS_HOLDS_ARRAYS,
    .advice = "use a .npy file for each array",
};

const hs_format *const hs_formats[] = {
    &hs_format_y4m,  &hs_format_png,   &hs_format_pnm,  &hs_format_pbm,  &hs_format_pgm,
    &hs_format_ppm,  &hs_format_pam,   &hs_format_pfm,  &hs_format_raw,  &hs_format_yuv,
    &hs_format_npy,  &hs_format_wav,   &hs_format_flac, &hs_format_ogg,  &hs_format_cu8,
    &hs_format_cs8,  &hs_format_cs16,  &hs_format_cf32, &hs_format_txt,  &hs_format_csv,
    &hs_format_jpeg, &hs_format_mjpeg, &hs_format_mp4,  &hs_format_mov,  &hs_format_mkv,
    &hs_format_webm, &hs_format_avi,   &hs_format_mpg,  &hs_format_ts,   &hs_format_flv,
    &hs_format_wmv,  &hs_format_gif,   &hs_format_tiff, &hs_format_bmp,  &hs_format_webp,
    &hs_format_mp3,  &hs_format_m4a,   &hs_format_aac,  &hs_format_opus, &hs_format_wma,
    &hs_format_aiff, &hs_format_au,    &hs_format_caf,  &archive,        NULL,
};

const hs_format *hs_format_named(const char *name) {
  for (const hs_format *const *format = hs_formats; *format; format++) {
    for (const char *const *extension = (*format)->extensions; *extension; extension++) {
      if (strcasecmp(name, *extension) == 0)
        return *format;
    }
  }
  return NULL;
}

static const char *own_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *hs_path_extension(const char *path) {
  const char *name = own_name(path), *dot = strrchr(name, '.');
  return dot && dot != name ? dot + 1 : NULL;
}

const hs_format *hs_format_of_path(const char *path) {
  const char *extension = path ? hs_path_extension(path) : NULL;
  return extension ? hs_format_named(extension) : NULL;
}

static bool can_hold(const hs_format *format, const hs_item_type *item) {
  unsigned needed = hs_item_is_image(item)        ? HS_HOLDS_IMAGES
                    : item->kind == HS_ITEM_PLAIN ? HS_HOLDS_PLAIN
                    : item->kind == HS_ITEM_ARRAY ? HS_HOLDS_ARRAYS
                                                  : 0;
  return format->holds & needed;
}

static bool reject_item(const hs_format *format, const hs_item_type *item, const char *name,
                        hs_status status, hs_error *error) {
  const char *remedy = item->kind == HS_ITEM_YUV ? ".y4m"
                       : hs_item_is_image(item)  ? "picture, video or .npy"
                                                 : ".npy or .raw";
  return hs_fail(error, status, "%s: %s cannot hold items of type %s; use a %s file", name,
                 format->name, item->name, remedy);
}

bool hs_format_check(const hs_format *format, const hs_item_type *item, const char *name,
                     hs_status status, hs_error *error) {
  if (item->kind == HS_ITEM_STRUCT)
    return hs_fail(error, HS_FAILED,
                   "no file format holds items of type %s, a struct with an open array; add a "
                   "filter that converts them",
                   item->name);
  if (!can_hold(format, item))
    return reject_item(format, item, name, status, error);
  if (format->advice)
    return hs_fail(error, status, "%s: %s is not supported; %s", name, format->name,
                   format->advice);
  return true;
}

static bool can_write(const hs_format *format, const hs_item_type *item) {
  return can_hold(format, item) && (!format->suits || format->suits(item));
}

bool hs_format_check_output(const hs_format *format, const hs_item_type *item, const char *name,
                            hs_error *error) {
  return hs_format_check(format, item, name, HS_MISUSED, error) &&
         (can_write(format, item) || reject_item(format, item, name, HS_MISUSED, error));
}

// A live source is never waited for beyond the first byte that differs. Nor is it for the bytes
// from `item_bytes` on, which could hold back an item, until enough has matched to rule out chance.
static bool starts_with(hs_byte_input *input, const char *signature, size_t item_bytes) {
  enum { UNLIKELY_LENGTH = 4 };
  for (size_t i = 0; signature[i]; i++) {
    if (hs_input_peek(input, i < item_bytes || i >= UNLIKELY_LENGTH ? i + 1 : 1) <= i)
      return false;
    int byte = input->buffer[input->begin + i];
    int wanted = signature[i] == '_' ? 0 : (unsigned char)signature[i];
    bool matches = wanted == '~' ? isspace(byte) || byte == '#' : wanted == '?' || byte == wanted;
    if (!matches)
      return false;
  }
  return true;
}

bool hs_has_signature(hs_byte_input *input, const hs_format *format) {
  for (const char *const *signature = format->signatures; *signature; signature++) {
    if (starts_with(input, *signature, SIZE_MAX))
      return true;
  }
  return false;
}

// Headerless data can begin with anything, so where it is expected a short signature proves
// nothing.
static const hs_format *sniff(hs_decoder *decoder, bool expects_headerless) {
  enum { CONVINCING_LENGTH = 6 };
  bool is_plain = decoder->item->kind == HS_ITEM_PLAIN;
  for (const hs_format *const *format = hs_formats; *format; format++) {
    if (!(*format)->signatures || (is_plain && !can_hold(*format, decoder->item)))
      continue;
    for (const char *const *signature = (*format)->signatures; *signature; signature++) {
      if ((!expects_headerless || strlen(*signature) >= CONVINCING_LENGTH) &&
          starts_with(&decoder->input, *signature, is_plain ? decoder->item->bytes : SIZE_MAX))
        return *format;
    }
  }
  return NULL;
}

const hs_format *hs_format_detect(hs_decoder *decoder, const char *path, hs_error *error) {
  const hs_format *named = hs_format_of_path(path);
  bool is_image = hs_item_is_image(decoder->item);
  bool expects_headerless =
      named ? !named->signatures && (decoder->size.count || !is_image) : !is_image;
  const hs_format *found = sniff(decoder, expects_headerless);
  if (!found && named && named->is_external && named->signatures && !named->holds_one_item &&
      decoder->item->kind == HS_ITEM_PLAIN)
    return &hs_format_m4a; // a video's sound
  if (found || named)
    return found ? found : named;
  if (!is_image || decoder->size.count)
    return &hs_format_raw;
  if (!hs_input_peek(&decoder->input, 1))
    return &hs_format_pnm; // the caller reports why there is nothing
  hs_fail(error, HS_FAILED,
          "%s is in no known format (PNG, JPEG, PNM, Y4M, .npy, MP4, ...); for raw pixels, give "
          "--size WxH",
          decoder->input.name);
  return NULL;
}

const hs_format *hs_format_for_pipe(const hs_format *input, const hs_item_type *item,
                                    bool has_several) {
  if (input && input->is_external && (input->holds & HS_HOLDS_PLAIN))
    input = &hs_format_wav;
  if (!hs_item_is_image(item))
    return input && can_write(input, item) ? input : &hs_format_raw;
  if (input == &hs_format_jpeg)
    input = &hs_format_mjpeg;
  // What ffmpeg writes reaches a pipe only at the end.
  bool is_video = input && input->is_external && !input->holds_one_item;
  if (input && input != &hs_format_sequence && !is_video && can_write(input, item) &&
      !(input->holds_one_item && has_several))
    return input;
  if (item->kind == HS_ITEM_YUV || is_video)
    return &hs_format_y4m;
  return item->scalar == HS_FLOAT && item->lanes != 4 ? &hs_format_pfm : &hs_format_pnm;
}
