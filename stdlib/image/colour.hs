// Filters that change how a pixel is represented.

import "colour/bayer.hs";
import "colour/channels.hs";
import "colour/convert.hs";
import "colour/gray.hs";
import "colour/hsv.hs";
import "colour/lab.hs";
import "colour/lanes.hs";
import "colour/planes.hs";
import "colour/yuv.hs";
