import "../smoothing/sliding.hs";

// Shrinks bright shapes: each sample becomes the least in the square of 2 radius + 1 pixels a side
// around it. Any `radius` from 0 up costs about the same.
// Example: Erode(2)
T[][] -> T[][] filter Erode<T>(int radius = 1) {
  init { assert(radius >= 0, "radius must not be negative"); }

  work pop 1 push 1 {
    push(planes_merged_<T>(sliding_window_<scalar<T>, T>(SLIDING_MIN_, pop(), radius)));
  }
}
