// arguments: -i 1
// Ranges by size, empty ranges, continue, and nested foralls.
void->void filter Main(int h = 2, int w = 3) {
  work {
    int[h][2 * w] a;
    forall (y : h, x : w) {
      a[y][2 * x] = 10 * y + x;
      if (x == 1) continue;
      a[y][2 * x + 1] = -1;
    }
    for (int x = 0; x < 2 * w; x++) print(a[1][x] + " ");
    println("|");
    int count = 0;
    forall (y : h - 5, x : w) count += 1;
    println(count);
    int[h] sums;
    forall (y : h) {
      int sum = 0;
      forall (x : 2 * w) sum += a[y][x];
      sums[y] = sum;
    }
    println(sums[0] + " " + sums[1]);
  }
}
