import "dilate.hs";
import "erode.hs";

// Removes bright specks and lines that a square of 2 radius + 1 pixels a side does not fit in. It
// is Erode and then Dilate. `radius` is not negative.
// Example: Open(3)
T[][] -> T[][] pipeline Open<T>(int radius = 1) {
  assert(radius >= 0, "radius must not be negative");
  add Erode(radius);
  add Dilate(radius);
}
