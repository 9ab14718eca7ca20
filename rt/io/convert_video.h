// 8-bit YUV planes to RGB or RGBA pixels: what every colour program does to every frame of a video.
#ifndef RT_IO_CONVERT_VIDEO_H
#define RT_IO_CONVERT_VIDEO_H

#include "rt/io/layout.h"

// `lanes` is 3 or 4. The result is the same on every CPU.
void hs_convert_video(const hs_layout *from, const void *const *planes, bool is_full_range,
                      int lanes, uint8_t *pixels);

#endif
