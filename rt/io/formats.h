// The table of file formats, and the rules that pick one for a file.
#ifndef RT_IO_FORMATS_H
#define RT_IO_FORMATS_H

#include "rt/io/format.h"

extern const hs_format hs_format_y4m, hs_format_png, hs_format_raw, hs_format_yuv;
extern const hs_format hs_format_pnm, hs_format_pbm, hs_format_pgm, hs_format_ppm, hs_format_pam,
    hs_format_pfm;
extern const hs_format hs_format_jpeg, hs_format_mjpeg;
extern const hs_format hs_format_wav, hs_format_flac, hs_format_ogg;
extern const hs_format hs_format_cu8, hs_format_cs8, hs_format_cs16, hs_format_cf32;
extern const hs_format hs_format_npy, hs_format_txt, hs_format_csv;
// Through ffmpeg.
extern const hs_format hs_format_mp4, hs_format_mov, hs_format_mkv, hs_format_webm, hs_format_avi,
    hs_format_mpg, hs_format_ts, hs_format_flv, hs_format_wmv, hs_format_gif, hs_format_tiff,
    hs_format_bmp, hs_format_webp;
extern const hs_format hs_format_mp3, hs_format_m4a, hs_format_aac, hs_format_opus, hs_format_wma,
    hs_format_aiff, hs_format_au, hs_format_caf;
// Not in the table: a path, not an extension, asks for it.
extern const hs_format hs_format_sequence;

// Every format that is recognised, supported or not, and then NULL.
extern const hs_format *const hs_formats[];

// The format with this extension, in any letter case, or NULL.
const hs_format *hs_format_named(const char *name);
// What follows the last dot of the file's own name, or NULL.
const char *hs_path_extension(const char *path);
// The format that a file's name implies, or NULL. `path` may be NULL.
const hs_format *hs_format_of_path(const char *path);

// Checks that `format` is supported and can hold `item`s. The failure is about the file `name`.
bool hs_format_check(const hs_format *format, const hs_item_type *item, const char *name,
                     hs_status status, hs_error *error);

// Likewise for an output, where a failure is wrong usage.
bool hs_format_check_output(const hs_format *format, const hs_item_type *item, const char *name,
                            hs_error *error);

// Whether the input goes on with one of the format's signatures.
bool hs_has_signature(hs_byte_input *input, const hs_format *format);

// Picks the format of an open input by its content, else by `path`. Returns NULL after a failure.
const hs_format *hs_format_detect(hs_decoder *decoder, const char *path, hs_error *error);

// The format for an output that names none. `input` may be NULL. `has_several` says that one input
// item gives more than one.
const hs_format *hs_format_for_pipe(const hs_format *input, const hs_item_type *item,
                                    bool has_several);

#endif
