void fill(int[][] a) {
  forall (y, x) a[y][x] = 0;
  forall (int y : a) a[y][0] = 0;
}
