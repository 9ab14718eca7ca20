V levels_curve_<V>(V level, float low, float high, float gamma, float out_low, float out_high) {
  V fraction = clamp((level - low) / (high - low), 0, 1);
  if (gamma != 1) fraction = pow(fraction, gamma);
  return out_low + fraction * (out_high - out_low);
}

// Stretches the levels from `low` to `high` over those from `out_low` to `out_high`.
// Samples outside the range are clamped to it. On the way, each is raised to the power `gamma` as
// a fraction of the range, so above 1 darkens as in Gamma. Alpha stays as it is.
// Example: Levels(40, 200)
T[][] -> T[][] filter Levels<T>(float low = 0, float high = white<T>, float gamma = 1,
                                float out_low = 0, float out_high = white<T>) {
  scalar<T>[tone_table_size_<T>()] table;

  init {
    assert(low < high, "low must be less than high");
    assert(gamma > 0, "gamma must be positive");
    for (int v = 0; v < table.length; v++)
      table[v] = saturate<scalar<T>>(levels_curve_((float)v, low, high, gamma, out_low, out_high));
  }

  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      if (white<T> == 1)
        dst[y][x] = colour_with_alpha_of_(
            levels_curve_(src[y][x], low, high, gamma, out_low, out_high), src[y][x]);
      else
        dst[y][x] = tone_look_up_(table, src[y][x]);
    }
    push(dst);
  }
}
