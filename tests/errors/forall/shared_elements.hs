int[] -> int[] filter Shared(int stride = 2, int w = 4) {
  work pop 1 push 1 {
    auto src = pop();
    int[99] a, b, c, d, e, f, g;
    forall (i : src) a[src[i]] = i;
    forall (y : 4, x : 4) b[y] = x;
    forall (i : 8) c[i / 2] = i;
    forall (i : 8) d[i * stride] = i;
    forall (y : 4, x : w + 1) e[y * w + x] = x;
    forall (i : 8) for (int j = 0; j <= 2; j++) f[2 * i + j] = j;
    forall (i : 8) {
      int at = i;
      if (src[i] > 0) at = 0;
      g[at] = i;
    }
    push(a);
  }
}
