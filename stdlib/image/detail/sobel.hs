import "gradient.hs";

// Shows edges as the saturated sum of the absolute 3x3 Sobel gradients, |gx| + |gy|. The sum is
// first multiplied by `scale`, which is above 0; with 0.25 a sharp step keeps its height. Floats
// may exceed 1. Each colour is done on its own, and alpha stays as it is.
// Example: Gray | Sobel
T[][] -> T[][] pipeline Sobel<T>(float scale = 1) {
  assert(scale > 0, "scale must be above 0");
  add GradientLength_(1, 2, scale);
}
