// Filters that blur, or remove noise.

import "smoothing/gaussian.hs";
