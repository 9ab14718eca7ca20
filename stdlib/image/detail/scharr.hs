import "gradient.hs";

// Shows edges as Sobel does, with Scharr's weights (3, 10, 3), which depend less on direction.
// |gx| + |gy| is multiplied by `scale`, which is above 0, and saturated; with 0.0625 a sharp step
// keeps its height. Floats may exceed 1. Each colour is done on its own, and alpha stays as it is.
// Example: Gray | Scharr(0.25)
T[][] -> T[][] pipeline Scharr<T>(float scale = 1) {
  assert(scale > 0, "scale must be above 0");
  add GradientLength_(3, 10, scale);
}
