#include "rt/io/ffmpeg_formats.h"

#include "rt/io/formats.h"

void hs_video_name_pixels(const hs_layout *layout, char *name, size_t bytes) {
  int depth = __builtin_popcount((unsigned)layout->white);
  hs_subsampling shift = layout->subsampling;
  const char *sampling = shift.y ? "420" : shift.x == 2 ? "411" : shift.x ? "422" : "444";
  char suffix[16] = "";
  if (depth > 8)
    snprintf(suffix, sizeof suffix, "%dle", depth);
  if (layout->lanes == 1)
    snprintf(name, bytes, "gray%s", suffix);
  else if (layout->arrangement == HS_PLANES)
    snprintf(name, bytes, "yuv%s%sp%s", layout->lanes == 4 ? "a" : "", sampling, suffix);
  else if (layout->lanes == 4)
    snprintf(name, bytes, depth > 8 ? "rgba64le" : "rgba");
  else
    snprintf(name, bytes, depth > 8 ? "rgb48le" : "rgb24");
}

hs_matrix hs_video_usual_matrix(const hs_layout *layout) {
  int32_t shorter = layout->width < layout->height ? layout->width : layout->height;
  int32_t longer = layout->width < layout->height ? layout->height : layout->width;
  return longer >= 1280 || shorter > 576 ? HS_MATRIX_709 : HS_MATRIX_601;
}

#define PICTURES(label, ...)                                                                       \
  .name = (label), .variant = &(const hs_container){__VA_ARGS__}, .holds = HS_HOLDS_IMAGES,        \
  .is_external = true, .has_one_size = true, .decoder_bytes = sizeof(hs_video_reader),             \
  .open = hs_video_open, .next = hs_video_next, .read = hs_video_read,                             \
  .remaining = hs_video_remaining, .release_decoder = hs_video_release_decoder,                    \
  .encoder_bytes = sizeof(hs_video_writer), .begin = hs_video_begin, .write = hs_video_write,      \
  .collect = hs_video_collect, .release_encoder = hs_video_release_encoder
#define VIDEO(label, name, ...)                                                                    \
  PICTURES(label, .muxer = (name), .coding = __VA_ARGS__), .adapt = hs_video_adapt
#define STILL(label, name, ...)                                                                    \
  PICTURES(label, .muxer = (name), .coding = HS_CODING_STILL, .options = HS_TEXTS(__VA_ARGS__)),   \
      .adapt = hs_video_adapt_still, .holds_one_item = true

// ffmpeg finds out for itself what an input is, so formats may share a signature.
#define ISO_SIGNATURES HS_TEXTS("????ftyp", "????moov", "___?wide")
#define MATROSKA_SIGNATURES HS_TEXTS("\x1a\x45\xdf\xa3")

const hs_format hs_format_mp4 = {
    VIDEO("MP4", "mp4", HS_CODING_H264, .sounds = HS_TEXTS("aac", "mp3", "ac3", "eac3", "alac")),
    .extensions = HS_TEXTS("mp4", "m4v"), .signatures = ISO_SIGNATURES};
const hs_format hs_format_mov = {VIDEO("QuickTime", "mov", HS_CODING_H264,
                                       .sounds = HS_TEXTS("aac", "mp3", "ac3", "eac3", "alac",
                                                          "pcm_s16le", "pcm_s16be", "pcm_s24le")),
                                 .extensions = HS_TEXTS("mov"), .signatures = ISO_SIGNATURES};
const hs_format hs_format_mkv = {VIDEO("Matroska", "matroska", HS_CODING_H264),
                                 .extensions = HS_TEXTS("mkv"), .signatures = MATROSKA_SIGNATURES};
const hs_format hs_format_webm = {VIDEO("WebM", "webm", HS_CODING_VP9),
                                  .extensions = HS_TEXTS("webm"),
                                  .signatures = MATROSKA_SIGNATURES};
// AVI has no timestamps, so a sound codec's delay would put an empty frame before the first.
const hs_format hs_format_avi = {
    VIDEO("AVI", "avi", HS_CODING_MPEG, .sounds = HS_TEXTS("mp3", "mp2", "ac3", "pcm_s16le"),
          .sound_options = HS_TEXTS("-c:a", "pcm_s16le")),
    .extensions = HS_TEXTS("avi"), .signatures = HS_TEXTS("RIFF????AVI ")};
const hs_format hs_format_mpg = {
    VIDEO("MPEG", "mpeg", HS_CODING_MPEG, .options = HS_TEXTS("-c:v", "mpeg2video"),
          .sounds = HS_TEXTS("mp3", "mp2", "ac3")),
    .extensions = HS_TEXTS("mpg", "mpeg", "vob"), .signatures = HS_TEXTS("__\x01\xba")};
const hs_format hs_format_ts = {VIDEO("MPEG-TS", "mpegts", HS_CODING_MPEG,
                                      .sounds = HS_TEXTS("aac", "mp3", "mp2", "ac3", "eac3")),
                                .extensions = HS_TEXTS("ts", "mts", "m2ts"),
                                .signatures = HS_TEXTS("G@\x11\x10_", "G@_\x10_")};
const hs_format hs_format_flv = {VIDEO("Flash video", "flv", HS_CODING_MPEG),
                                 .extensions = HS_TEXTS("flv"), .signatures = HS_TEXTS("FLV\x01")};
const hs_format hs_format_wmv = {
    VIDEO("Windows Media", "asf", HS_CODING_MPEG, .sounds = HS_TEXTS("wmav2", "mp3")),
    .extensions = HS_TEXTS("wmv", "asf"), .signatures = HS_TEXTS("\x30\x26\xb2\x75\x8e\x66")};
const hs_format hs_format_gif = {PICTURES("GIF", .muxer = "gif", .coding = HS_CODING_GIF),
                                 .adapt = hs_video_adapt_still, .extensions = HS_TEXTS("gif"),
                                 .signatures = HS_TEXTS("GIF8?a")};

const hs_format hs_format_tiff = {STILL("TIFF", "image2pipe", "-c:v", "tiff"),
                                  .extensions = HS_TEXTS("tif", "tiff"),
                                  .signatures = HS_TEXTS("II*_", "MM_*")};
const hs_format hs_format_bmp = {STILL("BMP", "image2pipe", "-c:v", "bmp"),
                                 .extensions = HS_TEXTS("bmp"),
                                 .signatures = HS_TEXTS("BM????____???_")};
const hs_format hs_format_webp = {STILL("WebP", "webp", "-c:v", "libwebp", "-pix_fmt", "bgra"),
                                  .extensions = HS_TEXTS("webp"),
                                  .signatures = HS_TEXTS("RIFF????WEBP")};
