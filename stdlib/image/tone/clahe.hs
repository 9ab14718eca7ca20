// Fills `table` with a tile's cumulative histogram, once no count is above `limit`. What is cut off
// is shared among all levels, and the remainder of that goes to evenly spaced ones.
void clahe_table_<S>(float[] table, int[] count, int area, int limit) {
  int levels = count.length, excess = 0;
  for (int v = 0; v < levels; v++) excess += max(count[v] - limit, 0);
  int share = excess / levels, remainder = excess % levels;
  int step = levels / max(remainder, 1), seen = 0, next = 0;
  float scale = (float)white<S> / area;
  for (int v = 0; v < levels; v++) {
    seen += min(count[v], limit) + share;
    if (v == next && v < remainder * step) {
      seen++;
      next += step;
    }
    table[v] = saturate<S>(seen * scale);
  }
}

// What a tile's table makes of a sample. A float lies between two entries.
float clahe_look_up_<S>(float[][][] table, int tile, int lane, S sample) {
  if (white<S> == 1) {
    float position = clamp(sample, 0, 1) * 255;
    int below = clamp((int)position, 0, 254);
    return clahe_mix_(table[tile][lane][below], table[tile][lane][below + 1], position - below);
  } else {
    return table[tile][lane][sample];
  }
}

float clahe_mix_(float one, float other, float fraction) {
  return one * (1 - fraction) + other * fraction;
}

// Equalises each part of an image by its own histogram, with a limit on the gain in contrast.
// The image is cut into `columns` by `rows` tiles, each from 1 to 256, and a pixel blends the
// results of the four nearest. No level of a tile counts for more than `clip_limit` times the mean,
// and 0 lifts the limit; OpenCV's default is 40. 16 bits have 65536 levels, and the other types
// 256. Each colour is equalised apart, and alpha stays as it is.
// Example: Clahe(3)
T[][] -> T[][] filter Clahe<T>(float clip_limit = 2, int columns = 8, int rows = columns) {
  int levels = white<T> == 65535 ? 65536 : 256;
  int colours = colour_count_<T>();

  init {
    assert(clip_limit >= 0, "clip_limit must not be negative");
    assert(columns >= 1 && columns <= 256, "columns must be from 1 to 256");
    assert(rows >= 1 && rows <= 256, "rows must be from 1 to 256");
  }

  work pop 1 push 1 {
    auto src = pop();
    auto extended = mirrored(src);
    // Unless the tiles fit exactly both ways, OpenCV enlarges them both ways.
    int extra = src.height % rows == 0 && src.width % columns == 0 ? 0 : 1;
    int height = src.height / rows + extra, width = src.width / columns + extra;
    int area = height * width;
    int limit = clip_limit > 0 ? max((int)((double)clip_limit * area / levels), 1) : area;

    float[rows * columns][colours][levels] table;
    forall (tile : rows * columns) {
      int top = tile / columns * height, left = tile % columns * width;
      int[colours][levels] count;
      for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
          for (int lane = 0; lane < colours; lane++)
            count[lane][tone_level_(colour_lane_(extended[y][x], lane), levels)] += 1;
      for (int lane = 0; lane < colours; lane++)
        clahe_table_<scalar<T>>(table[tile][lane], count[lane], area, limit);
    }

    T[src.height][src.width] dst;
    forall (y, x : dst) {
      float down = (y * (1.0 / height)) - 0.5, across = (x * (1.0 / width)) - 0.5;
      int j = (int)floor(down), i = (int)floor(across);
      int above = clamp(j, 0, rows - 1) * columns, below = clamp(j + 1, 0, rows - 1) * columns;
      int left = clamp(i, 0, columns - 1), right = clamp(i + 1, 0, columns - 1);
      T pixel = src[y][x];
      for (int lane = 0; lane < colours; lane++) {
        auto sample = colour_lane_(pixel, lane);
        float upper = clahe_mix_(clahe_look_up_(table, above + left, lane, sample),
                                 clahe_look_up_(table, above + right, lane, sample), across - i);
        float lower = clahe_mix_(clahe_look_up_(table, below + left, lane, sample),
                                 clahe_look_up_(table, below + right, lane, sample), across - i);
        sample = saturate<scalar<T>>(clahe_mix_(upper, lower, down - j));
        pixel = colour_with_lane_(pixel, lane, sample);
      }
      dst[y][x] = pixel;
    }
    push(dst);
  }
}
