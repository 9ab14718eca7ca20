// Opening, then the morphological gradient, on 16 bits.
// input: ushort image
// output: pam

T[][] -> T[][] filter Extreme<T>(boolean largest, int radius = 1) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T best = src[y][x];
      for (int j = -radius; j <= radius; j++)
        for (int i = -radius; i <= radius; i++) {
          if (i * i + j * j > radius * radius) continue;
          best = largest ? max(best, src[y + j][x + i]) : min(best, src[y + j][x + i]);
        }
      dst[y][x] = best;
    }
    push(dst);
  }
}

ushort[][] -> ushort[][] filter Subtract {
  work pop 2 push 1 {
    auto a = pop();
    auto b = pop();
    ushort[a.height][a.width] dst;
    forall (y, x : dst) dst[y][x] = saturate<ushort>(2 * a[y][x] - b[y][x]);
    push(dst);
  }
}

ushort[][] -> ushort[][] pipeline Outline {
  add Extreme(false);
  add Extreme(true);
  add splitjoin {
    split duplicate;
    add Extreme(true, radius = 2);
    add Extreme(false, radius = 3);
    join roundrobin;
  }
  add Subtract;
}
