import "../smoothing/sliding.hs";

// Shrinks bright shapes: each sample becomes the least in the square of 2 radius + 1 pixels a side
// around it. Any `radius` from 0 up costs about the same, but 1 is faster.
// Example: Erode(2)
T[][] -> T[][] filter Erode<T>(int radius = 1) {
  init { assert(radius >= 0, "radius must not be negative"); }

  work pop 1 push 1 { push(sliding_extremes_(SLIDING_MIN_, pop(), radius)); }
}
