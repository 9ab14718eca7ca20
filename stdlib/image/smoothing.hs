// Filters that blur, or remove noise.

import "smoothing/bilateral.hs";
import "smoothing/box.hs";
import "smoothing/gaussian.hs";
import "smoothing/guided.hs";
import "smoothing/median.hs";
import "smoothing/nl_means.hs";
import "smoothing/recursive_gaussian.hs";
