import "../smoothing/sliding.hs";

// Grows bright shapes: each sample becomes the greatest in the square of 2 radius + 1 pixels a side
// around it. Any `radius` from 0 up costs about the same, but 1 is faster.
// Example: Dilate(2)
T[][] -> T[][] filter Dilate<T>(int radius = 1) {
  init { assert(radius >= 0, "radius must not be negative"); }

  work pop 1 push 1 { push(sliding_extremes_(SLIDING_MAX_, pop(), radius)); }
}
