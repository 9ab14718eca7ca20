// The readers of images and video, format detection, and conversion to each kind of image.
//
// An input is a byte for the extension, a byte for the item type, and what read_as() takes.
#include "tests/fuzz/reading.h"

static const char *const EXTENSIONS[] = {"pnm",   "pam", "pfm", "y4m", "png",    "jpg",
                                         "mjpeg", "npy", "yuv", "raw", "unknown"};

#define IMAGE(name, scalar, scalar_bytes, lanes)                                                   \
  ITEM(HS_ITEM_ARRAY, name "[][]", (size_t)(scalar_bytes) * (lanes), scalar, lanes, 2, NULL)

static const hs_item_type *const ITEMS[] = {
    IMAGE("uchar", HS_UCHAR, 1, 1),
    IMAGE("uchar3", HS_UCHAR, 1, 3),
    IMAGE("uchar4", HS_UCHAR, 1, 4),
    IMAGE("ushort", HS_USHORT, 2, 1),
    IMAGE("ushort3", HS_USHORT, 2, 3),
    IMAGE("ushort4", HS_USHORT, 2, 4),
    IMAGE("float", HS_FLOAT, 4, 1),
    IMAGE("float3", HS_FLOAT, 4, 3),
    IMAGE("float4", HS_FLOAT, 4, 4),
    ITEM(HS_ITEM_YUV, "yuv", 1, HS_UCHAR, 1, 2, NULL),
    ITEM(HS_ITEM_YUV, "yuv16", 2, HS_USHORT, 1, 2, NULL),
};

void fuzz_one(Input input) {
  const char *extension = *TAKE_ONE_OF(&input, EXTENSIONS);
  const hs_item_type *item = *TAKE_ONE_OF(&input, ITEMS);
  read_as(extension, item, input);
}
