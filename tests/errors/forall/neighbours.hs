int total(int[] values) {
  int sum = 0;
  for (int k = 0; k < values.length; k++) sum += values[k];
  return sum;
}

int[][] -> int[][] filter Neighbours {
  work pop 1 push 1 {
    auto a = pop();
    auto b = a;
    auto c = a;
    auto d = a;
    auto e = a;
    forall (y : a.height - 1, x : a.width) a[y + 1][x] += a[y][x];
    forall (y, x : b) b[y][x] = b[x][y];
    forall (y, x : c) c[y][x] = clamped(c)[y][x - 1];
    forall (y, x : d) d[y][x] = total(d[y]);
    forall (y : e.height / 2) {
      e[2 * y][0] = 1;
      e[2 * y + 2][0] = 2;
    }
    push(a);
  }
}
