// Structs that hold images travel between filters; a direction picks the neighbours to read.
// input: uchar image
// output: pam

struct Gradients {
  short[][] across;
  short[][] down;
  int strongest;
}

uchar[][] -> Gradients filter Scharr {
  work pop 1 push 1 {
    auto s = mirrored(pop());
    short[s.height][s.width] across, down;
    int strongest = 0;
    forall (y, x : s) {
      int gx = 3 * (s[y-1][x+1] - s[y-1][x-1] + s[y+1][x+1] - s[y+1][x-1])
             + 10 * (s[y][x+1] - s[y][x-1]);
      int gy = 3 * (s[y+1][x-1] - s[y-1][x-1] + s[y+1][x+1] - s[y-1][x+1])
             + 10 * (s[y+1][x] - s[y-1][x]);
      across[y][x] = (short)gx;
      down[y][x] = (short)gy;
      strongest = max(strongest, abs(gx) + abs(gy));
    }
    Gradients result;
    result.across = across;
    result.down = down;
    result.strongest = strongest;
    push(result);
  }
}

Gradients -> ushort[][] filter Thin {
  work pop 1 push 1 {
    auto g = pop();
    ushort[g.down.height][g.down.width] size;
    forall (y, x : size) size[y][x] = (ushort)(abs(g.across[y][x]) + abs(g.down[y][x]));

    auto around = padded(size, 0);
    ushort[size.height][size.width] dst;
    forall (y, x : dst) {
      int gx = g.across[y][x];
      int gy = g.down[y][x];
      int i = 5 * abs(gx) < 2 * abs(gy) ? 0 : gx < 0 ? -1 : 1;
      int j = 5 * abs(gy) < 2 * abs(gx) ? 0 : gy < 0 ? -1 : 1;
      boolean ridge = size[y][x] > around[y + j][x + i] && size[y][x] >= around[y - j][x - i];
      if (ridge && 50 * size[y][x] > g.strongest) dst[y][x] = size[y][x];
    }
    push(dst);
  }
}

uchar[][] -> ushort[][] pipeline Canny {
  add Scharr;
  add Thin;
}
