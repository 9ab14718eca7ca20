// Filters that move pixels: they scale, cut, turn or warp a picture.

import "geometry/borders.hs";
import "geometry/crop.hs";
import "geometry/flip.hs";
import "geometry/interpolation.hs";
import "geometry/pad.hs";
import "geometry/pyr_down.hs";
import "geometry/pyr_up.hs";
import "geometry/resize.hs";
import "geometry/rotate.hs";
import "geometry/transpose.hs";
import "geometry/warp.hs";
import "geometry/warp_affine.hs";
import "geometry/warp_perspective.hs";
