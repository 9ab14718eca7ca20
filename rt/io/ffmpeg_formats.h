// The formats that the ffmpeg program reads and writes, and the parts that they are made of.
#ifndef RT_IO_FFMPEG_FORMATS_H
#define RT_IO_FFMPEG_FORMATS_H

#include "rt/io/ffmpeg.h"

typedef enum hs_picture_coding {
  HS_CODING_H264, // or whatever else this ffmpeg prefers for the container
  HS_CODING_VP9,
  HS_CODING_MPEG,
  HS_CODING_GIF,
  HS_CODING_STILL
} hs_picture_coding;

// A format's `variant`.
typedef struct hs_container {
  const char *muxer;
  hs_picture_coding coding;   // of pictures
  const char *const *options; // for the encoder; may be NULL
  // The audio codecs that players expect in it, where ffmpeg would also let others in; else NULL.
  const char *const *sounds;
  const char *const *sound_options; // for encoding any other; may be NULL
} hs_container;

// ---- Pictures in: video_reader.c ----

typedef struct hs_video_reader {
  hs_ffmpeg run;
  hs_byte_input frames;
  bool is_decoding, has_file;
  bool is_old; // for hs_ffmpeg_keep_frames()
  int file;
  char pixels[24];    // the layout, as ffmpeg names it
  bool is_rearranged; // the file has another
  double seconds;     // as the file claims; 0 if it does not
  char warning[HS_FFMPEG_WARNING_BYTES];
} hs_video_reader;

hs_outcome hs_video_open(hs_decoder *decoder, hs_error *error);
hs_outcome hs_video_next(hs_decoder *decoder, hs_error *error);
hs_outcome hs_video_read(hs_decoder *decoder, void *const *parts, hs_error *error);
int64_t hs_video_remaining(const hs_decoder *decoder);
void hs_video_release_decoder(hs_decoder *decoder);

// ---- Pictures out: video_writer.c ----

typedef struct hs_video_writer {
  hs_ffmpeg run;
  hs_soundtrack *soundtrack; // or NULL
  int silent_file;           // with a soundtrack: where the frames go first
} hs_video_writer;

bool hs_video_begin(hs_encoder *encoder, hs_error *error);
void hs_video_adapt(const hs_metadata *metadata, hs_layout *layout);
void hs_video_adapt_still(const hs_metadata *metadata, hs_layout *layout);
bool hs_video_write(hs_encoder *encoder, const void *const *parts, hs_error *error);
bool hs_video_collect(hs_encoder *encoder, hs_error *error);
void hs_video_release_encoder(hs_encoder *encoder);

// ---- Both ----

// ffmpeg's name for a layout of integers.
void hs_video_name_pixels(const hs_layout *layout, char *name, size_t bytes);
// What players take a video of this size to have, if it does not say.
hs_matrix hs_video_usual_matrix(const hs_layout *layout);

#endif
