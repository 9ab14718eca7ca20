// Fills `table` with the share of the pixels, besides the darkest, that are at each level or below.
void equalize_table_<S>(S[] table, int[] count, int total) {
  int darkest = 0;
  while (darkest < count.length - 1 && count[darkest] == 0) darkest++;
  int others = total - count[darkest], seen = 0;
  float scale = (float)white<S> / max(others, 1);
  if (others == 0) table[darkest] = saturate<S>(darkest * (white<S> / (count.length - 1.0)));
  for (int v = darkest + 1; v < count.length; v++) {
    seen += count[v];
    table[v] = saturate<S>(seen * scale);
  }
}

// Spreads each image's levels so that all are about equally common.
// Each colour is equalised apart, and a flat one is kept. Floats are ranked in 65536 steps from 0
// to 1. Alpha stays as it is.
// Example: Equalize
T[][] -> T[][] filter Equalize<T> {
  int levels = white<T> == 255 ? 256 : 65536;
  int colours = colour_count_<T>();

  work pop 1 push 1 {
    auto src = pop();
    int[colours][levels] count;
    forall (y, x : src)
      for (int lane = 0; lane < colours; lane++)
        count[lane][tone_level_(colour_lane_(src[y][x], lane), levels)] += 1;

    scalar<T>[colours][levels] table;
    for (int lane = 0; lane < colours; lane++)
      equalize_table_(table[lane], count[lane], src.height * src.width);

    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel = src[y][x];
      for (int lane = 0; lane < colours; lane++) {
        int level = tone_level_(colour_lane_(pixel, lane), levels);
        pixel = colour_with_lane_(pixel, lane, table[lane][level]);
      }
      dst[y][x] = pixel;
    }
    push(dst);
  }
}
