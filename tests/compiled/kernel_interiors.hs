// What OpenCL kernels do their own way: guards, batched loads and reductions within work-groups.
// input: uchar image
// output: pam
// arguments: --radius 2 --bins 300
// arguments: --radius 40 --bins 5000
uchar[][] -> uchar[][] filter Interiors(int radius = 1, int bins = 16) {
  work pop 1 push 1 {
    auto src = pop();
    int h = src.height, w = src.width;
    auto edged = mirrored(src);

    int[bins] count;
    long total = 0;
    uchar least = 255;
    uint common = 4294967295;
    int[h][w] sums;
    forall (y, x : src) {
      count[src[y][x] * 31 % bins] += 1;
      total += long(src[y][x]) * 40000000;
      least = min(least, src[y][x]);
      common &= uint(src[y][x]) | 4294967168;
      sums[y][x] = edged[y - radius][x + 2] + edged[y + 1][x / 2 - radius];
    }

    // The first load may be made early. The second needs the iteration before.
    forall (y : h) {
      int sum = 0;
      for (int x = w - 1; x >= 0; x--) {
        sum += sums[y][x];
        sums[y][x] = sum + clamped(src)[y][x + 1];
        if (x + 1 < w) sum ^= sums[y][x + 1] & 7;
      }
    }

    uchar[h][w] dst;
    forall (y, x : dst) {
      int value = sums[y][x] + count[x % bins] + int(total % 251) + least + int(common & 255);
      for (int i = max(x - radius, 0); i < min(x + radius, w); i++) value += src[y][i];
      dst[y][x] = uchar(value);
    }
    push(dst);
  }
}
