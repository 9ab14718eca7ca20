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

  float[][] sums_of(float[][] planes) {
    auto columns = sliding_down_<float, float>(SLIDING_SUM_, planes, lanes<T>, radius);
    return sliding_across_(SLIDING_SUM_, columns, radius);
  }

  work pop 1 push 1 {
    auto src = planes_padded_(pop(), 0);
    float share = 1 / ((2.0 * radius + 1) * (2.0 * radius + 1));
    float[src.height][src.width] squares, slope, offset;
    forall (y, x : src) squares[y][x] = src[y][x] * src[y][x];

    // In each window, the line slope * sample + offset is fitted to the samples.
    auto sum = sums_of(src);
    auto sum_of_squares = sums_of(squares);
    forall (y, x : src) {
      float mean = sum[y][x] * share;
      float variance = max(sum_of_squares[y][x] * share - (mean * mean), 0);
      float kept = variance / (variance + epsilon);
      slope[y][x] = kept;
      offset[y][x] = mean - kept * mean;
    }

    auto slopes = sums_of(slope);
    auto offsets = sums_of(offset);
    scalar<T>[src.height][src.width] dst;
    forall (y, x : dst)
      dst[y][x] = saturate<scalar<T>>((slopes[y][x] * src[y][x] + offsets[y][x]) * share);
    push(planes_merged_<T>(dst));
  }
}
