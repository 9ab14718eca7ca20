// The table's value at a level, on the straight line between the two nearest entries.
float lut_at_<T>(float[] table, float level) {
  int last = table.length - 1;
  double position = (double)clamp(level, 0, white<T>) * last / white<T>;
  int below = clamp((int)position, 0, last);
  return table[below] + (float)(position - below) * (table[min(below + 1, last)] - table[below]);
}

// Replaces each sample by its entry in a look-up table. Alpha stays as it is.
// The entries of `table` are levels, for inputs spaced evenly from 0 to white, and are joined by
// straight lines. So 256 of them act on 8 bits as OpenCV's LUT does, and a few make a tone curve.
// Example: Lut({0, 30, 128, 225, 255})
T[][] -> T[][] filter Lut<T>(float[] table) {
  scalar<T>[tone_table_size_<T>()] entries;

  init {
    assert(table.length >= 2, "table must have at least two entries");
    for (int v = 0; v < entries.length; v++) entries[v] = saturate<scalar<T>>(lut_at_<T>(table, v));
  }

  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel = src[y][x];
      if (white<T> == 1) {
        for (int lane = 0; lane < colour_count_<T>(); lane++)
          pixel = colour_with_lane_(pixel, lane, lut_at_<T>(table, colour_lane_(pixel, lane)));
      } else {
        pixel = tone_look_up_(entries, pixel);
      }
      dst[y][x] = pixel;
    }
    push(dst);
  }
}
