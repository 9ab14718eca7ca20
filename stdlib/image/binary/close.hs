import "dilate.hs";
import "erode.hs";

// Fills dark holes and gaps that a square of 2 radius + 1 pixels a side does not fit in. It is
// Dilate and then Erode. `radius` is not negative.
// Example: Close(3)
T[][] -> T[][] pipeline Close<T>(int radius = 1) {
  assert(radius >= 0, "radius must not be negative");
  add Dilate(radius);
  add Erode(radius);
}
