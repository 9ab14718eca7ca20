import "history.hs";

// Removes the combing from interlaced video, and gives a frame for a frame. It keeps the rows of
// one `field`: 0 for the even ones, which include the top, or 1 for the odd. Each other row becomes
// the mean of its neighbours. If `adaptive`, a sample moves towards that mean no further than it or
// those neighbours have changed since the last frame, so still parts keep all their detail. The
// first frame, and the first after a change of size, count as all moving.
// Example: Deinterlace
T[][] -> T[][] filter Deinterlace<T>(int field = 0, boolean adaptive = true) {
  T[][] previous;

  init { assert(field == 0 || field == 1, "field must be 0 or 1"); }

  work pop 1 push 1 {
    auto src = pop();
    boolean has_history = history_fits_(previous, src);
    if (!has_history) previous = src;
    auto now = mirrored(src);
    auto before = mirrored(previous);
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel = src[y][x];
      if (y % 2 != field) {
        T mean = deinterlace_mean_(now[y - 1][x], now[y + 1][x]);
        auto motion = abs(pixel - before[y][x]);
        motion = max(motion, abs(now[y - 1][x] - before[y - 1][x]));
        motion = max(motion, abs(now[y + 1][x] - before[y + 1][x]));
        pixel = adaptive && has_history ? (T)clamp(mean, pixel - motion, pixel + motion) : mean;
      }
      dst[y][x] = pixel;
    }
    previous = src;
    push(dst);
  }
}

// Integers round up.
T deinterlace_mean_<T>(T a, T b) {
  if (white<T> == 1)
    return (a + b) / 2;
  else
    return (T)((a + b + 1) >> 1);
}
