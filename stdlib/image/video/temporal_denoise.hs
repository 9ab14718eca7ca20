import "history.hs";

// Removes noise from video by averaging each pixel over time, except where something moves.
// A still pixel keeps the share `strength`, from 0 to 1, of its last result. Motion is the mean
// absolute difference from that result over 3x3 pixels. The share falls once motion passes half of
// `threshold`, and reaches 0 at it. `threshold` is above 0, and best about twice the noise's
// standard deviation. The first frame, and the first after a change of size, pass unchanged.
T[][] -> T[][] filter TemporalDenoise<T>(float strength = 0.8,
                                         float threshold = white<T> * 20.0 / 255) {
  floats<T>[][] average;

  init {
    assert(strength >= 0 && strength <= 1, "strength must be from 0 to 1");
    assert(threshold > 0, "threshold must be above 0");
  }

  work pop 1 push 1 {
    auto src = pop();
    if (!history_fits_(average, src)) average = history_from_(src);
    float[src.height][src.width] change;
    forall (y, x : change) change[y][x] = history_distance_((floats<T>)src[y][x], average[y][x]);

    auto near = clamped(change);
    floats<T>[src.height][src.width] next;
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      float sum = 0;
      for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++) sum += near[y + j][x + i];
      float kept = strength * clamp(2 - sum * (2 / (9 * threshold)), 0, 1);
      next[y][x] = src[y][x] + kept * (average[y][x] - src[y][x]);
      dst[y][x] = saturate<T>(next[y][x]);
    }
    average = next;
    push(dst);
  }
}
