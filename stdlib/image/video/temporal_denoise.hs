import "history.hs";

// Removes noise from video by averaging each pixel over time, except where something moves.
// A still pixel keeps the share `strength`, from 0 to 1, of its last result. Motion is the mean
// absolute difference from that result over 3x3 pixels. The share falls once motion passes half of
// `threshold`, and reaches 0 at it. `threshold` is above 0, and best about twice the noise's
// standard deviation. The first frame, and the first after a change of size, pass unchanged.
// Up to a `strength` of 0.9, the average of 8-bit pixels is kept to a 256th of a level.
T[][] -> T[][] pipeline TemporalDenoise<T>(float strength = 0.8,
                                           float threshold = white<T> * 20.0 / 255) {
  assert(strength >= 0 && strength <= 1, "strength must be from 0 to 1");
  assert(threshold > 0, "threshold must be above 0");
  if (white<T> != 255 || lanes<T> == 2) add TemporalAverage_<T, floats<T>>(strength, threshold);
  else if (lanes<T> == 1) add TemporalAverage_<T, ushort>(strength, threshold);
  else if (lanes<T> == 3) add TemporalAverage_<T, ushort3>(strength, threshold);
  else add TemporalAverage_<T, ushort4>(strength, threshold);
}

// Moves the average on, and gives it rounded. `H` holds floats, or 256ths of a level.
T[][] temporal_step_<H, T>(H[][] average, T[][] src, float strength, float threshold) {
  float unit = white<H> == 1 ? 1 : 256;
  if (!history_fits_(average, src)) {
    H[src.height][src.width] first;
    forall (y, x : first) first[y][x] = (H)(unit * src[y][x]);
    average = first;
  }
  float[src.height][src.width] change;
  forall (y, x : change) change[y][x] = history_distance_(unit * src[y][x], (floats<T>)average[y][x]);

  auto near = clamped(change);
  H[src.height][src.width] next;
  T[src.height][src.width] dst;
  forall (y, x : dst) {
    float sum = 0;
    for (int j = -1; j <= 1; j++)
      for (int i = -1; i <= 1; i++) sum += near[y + j][x + i];
    float kept = strength * clamp(2 - sum * (2 / (9 * threshold * unit)), 0, 1);
    floats<T> now = unit * src[y][x];
    floats<T> mean = now + kept * (average[y][x] - now);
    next[y][x] = saturate<H>(mean);
    dst[y][x] = saturate<T>(mean * (1 / unit));
  }
  average = next;
  return dst;
}

// Memory sets the pace, so the average is kept in `H` unless it moves too slowly for that.
T[][] -> T[][] filter TemporalAverage_<T, H>(float strength, float threshold) {
  H[][] average;
  floats<T>[][] slow_average;

  work pop 1 push 1 {
    auto src = pop();
    if (white<H> == 1 || strength <= 0.9) src = temporal_step_(average, src, strength, threshold);
    else src = temporal_step_(slow_average, src, strength, threshold);
    push(src);
  }
}
