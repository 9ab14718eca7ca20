// arguments: -i 1
// Each view in two dimensions, read from a forall through one helper.
void->void filter Main(int h = 3, int w = 4) {
  int[][] shifted(int[][] view) {
    int[view.height][view.width] out;
    forall (y, x : out) out[y][x] = 100 * view[y - 2][x + 1] + view[y + 1][x - 2];
    return out;
  }

  void show(int[][] a) {
    for (int y = 0; y < a.height; y++)
      for (int x = 0; x < a.width; x++) print(a[y][x] + " ");
    println("|");
  }

  work {
    int[h][w] a;
    forall (y, x : a) a[y][x] = y * w + x + 1;
    show(shifted(clamped(a)));
    show(shifted(mirrored(a)));
    show(shifted(wrapped(a)));
    show(shifted(padded(a, 99)));
  }
}
