// What the filters that remember earlier frames share. They start afresh when the size changes.

boolean history_fits_<H, T>(H[][] history, T[][] frame) {
  return history.height == frame.height && history.width == frame.width;
}

floats<T>[][] history_from_<T>(T[][] frame) {
  floats<T>[frame.height][frame.width] history;
  forall (y, x : history) history[y][x] = frame[y][x];
  return history;
}

// How far apart two pixels are, as the mean over their lanes. Alpha does not count.
float history_distance_<T>(T a, T b) {
  auto gap = abs(a - b);
  if (lanes<T> == 1)
    return gap;
  else
    return (gap[0] + gap[1] + gap[2]) * (1.0 / 3);
}
