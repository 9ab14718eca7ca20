import "sliding.hs";

// Smooths and keeps edges, at the same cost for any radius. It is the guided filter of He, Sun and
// Tang, over squares of 2 radius + 1 pixels a side. Detail whose variance is well below `epsilon`
// is flattened; that is above 0, and in the pixel's units squared. Each lane is its own guide,
// where OpenCV would guide a colour picture by all three.
// Example: Guided(8, 900)
T[][] -> T[][] filter Guided<T>(int radius = 4, float epsilon = 0.01 * white<T> * white<T>) {
  init {
    assert(radius >= 0, "radius must not be negative");
    assert(epsilon > 0, "epsilon must be above 0");
  }

  // The windows' sums of two quantities, which take turns in the rows of `pairs`.
  float[][] sums_of(float[][] pairs) {
    auto columns = sliding_down_<float, float>(SLIDING_SUM_, pairs, 2 * lanes<T>, radius);
    return sliding_across_(SLIDING_SUM_, columns, radius);
  }

  work pop 1 push 1 {
    auto src = planes_of_(pop());
    float share = 1 / ((2.0 * radius + 1) * (2.0 * radius + 1));
    float[2 * src.height][src.width] powers, lines;
    forall (y, x : src) {
      powers[2 * y][x] = src[y][x];
      powers[2 * y + 1][x] = (float)src[y][x] * src[y][x];
    }

    // In each window, the line slope * sample + offset is fitted to the samples.
    auto moments = sums_of(powers);
    forall (y, x : src) {
      float mean = moments[2 * y][x] * share;
      float variance = max(moments[2 * y + 1][x] * share - (mean * mean), 0);
      float slope = variance / (variance + epsilon);
      lines[2 * y][x] = slope;
      lines[2 * y + 1][x] = mean - slope * mean;
    }

    auto fits = sums_of(lines);
    scalar<T>[src.height][src.width] dst;
    forall (y, x : dst)
      dst[y][x] = saturate<scalar<T>>((fits[2 * y][x] * src[y][x] + fits[2 * y + 1][x]) * share);
    push(planes_merged_<T>(dst));
  }
}
