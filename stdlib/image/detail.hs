// Filters that find or sharpen edges and corners, and convolution with any kernel.

import "detail/canny.hs";
import "detail/convolve.hs";
import "detail/gradient.hs";
import "detail/harris.hs";
import "detail/laplacian.hs";
import "detail/scharr.hs";
import "detail/separable.hs";
import "detail/sobel.hs";
import "detail/unsharp.hs";
