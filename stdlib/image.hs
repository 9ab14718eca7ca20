// `import image;` gives filters for pictures and video. `hsc list image` lists them.
//
// `T` is a pixel: 1, 3 or 4 lanes of uchar, ushort or float. Levels and thresholds are in its own
// units, from 0 to white<T>. A name that ends in an underscore is private to the library.

import "image/binary.hs";
import "image/colour.hs";
import "image/detail.hs";
import "image/geometry.hs";
import "image/smoothing.hs";
import "image/tone.hs";
import "image/video.hs";
