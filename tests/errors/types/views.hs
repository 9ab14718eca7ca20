void views(int[][] a, int n) {
  auto v = clamped(a);
  v[0][0] = 1;
  auto row = v[0];
  v = mirrored(a);
  v = a;
  auto w = wrapped(n);
  auto p = padded(a, 0.5);
}
