// Filters that make masks, and change their shapes.

import "binary/adaptive_threshold.hs";
import "binary/close.hs";
import "binary/dilate.hs";
import "binary/erode.hs";
import "binary/integral.hs";
import "binary/open.hs";
import "binary/otsu.hs";
import "binary/threshold.hs";
