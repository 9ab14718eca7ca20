// Stretches each image so that its least sample becomes `low` and its greatest `high`.
// The colours share one scale, as under OpenCV's NORM_MINMAX, and a flat image becomes `low`.
// Infinities and NaNs are not counted, and alpha is neither counted nor changed.
// Example: Levels(out_low = 90, out_high = 150) | Normalize
T[][] -> T[][] filter Normalize<T>(float low = 0, float high = white<T>) {
  init { assert(low <= high, "low must not be more than high"); }

  work pop 1 push 1 {
    auto src = pop();
    float infinity = from_bits((uint)0x7F800000);
    scalar<T> least, greatest;
    if (white<T> == 1) {
      least = infinity;
      greatest = -infinity;
    } else {
      least = white<T>;
    }
    forall (y, x : src) {
      for (int lane = 0; lane < colour_count_<T>(); lane++) {
        auto sample = colour_lane_(src[y][x], lane);
        if (white<T> > 1 || abs(sample) < infinity) {
          least = min(least, sample);
          greatest = max(greatest, sample);
        }
      }
    }
    float scale = greatest > least ? (high - low) / (greatest - least) : 0;
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel = saturate<T>(((floats<T>)src[y][x] - least) * scale + low);
      dst[y][x] = colour_with_alpha_of_(pixel, src[y][x]);
    }
    push(dst);
  }
}
