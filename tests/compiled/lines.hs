// Loops along rows and down columns, on scalars of every size, in place and through other arrays.
// input: uchar3 image
// output: pfm
// arguments: --reach 2

// Bytes in and out, an array that only carries a line back, and rows that are not the iteration's.
uchar3[][] -> uchar3[][] filter Smear(int reach) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    int h = src.height, w = src.width;
    ushort3[w][h] ahead;
    uchar3[h][w] dst;
    forall (y : h) {
      ahead[0][y] = src[y][0];
      for (int x = 1; x < w; x++)
        ahead[x][y] = (ushort3)(ahead[x - 1][y] / 2 + src[y - 1][x + reach]);
      for (int x = w - 1; x >= 0; x--) dst[h - 1 - y][x] = (uchar3)(ahead[x][y] + src[y][x] + y);
    }
    push(dst);
  }
}

// Channels that never mix, whose columns are those of samples.
uchar3[][] -> uchar3[][] filter Drip {
  work pop 1 push 1 {
    auto image = pop();
    int h = image.height, w = image.width;
    float3[h][w] down;
    forall (x : w) {
      float3 level;
      for (int y = 0; y < h; y++) {
        level = 0.25 * level + image[y][x];
        down[y][x] = level;
      }
      for (int y = h - 2; y >= 0; y--) image[y][x] = (uchar3)(int3)(down[y][x] + image[y + 1][x]);
    }
    push(image);
  }
}

// Planes, loops that stand outside their foralls, and foralls beside a loop.
uchar3[][] -> uchar3[][] filter Planar {
  work pop 1 push 1 {
    auto image = pop();
    int h = image.height, w = image.width;
    int[2][h][w] planes;
    forall (y, x : image) for (int c = 0; c < 2; c++) planes[c][y][x] = image[y][x][c];
    for (int x = 1; x < w; x++)
      forall (y : h) planes[1][y][x] += planes[1][y][x - 1] ^ planes[0][y][x];
    for (int y = h - 2; y >= 0; y--) forall (x : w) planes[0][y][x] -= planes[0][y + 1][x] / 2;
    forall (y : h) {
      int[w + 1] sums;
      for (int x = 0; x < w; x++) sums[x + 1] = sums[x] + planes[0][y][x] + planes[1][y][x];
      forall (x : w) image[y][x].g = (uchar)(sums[min(x + 3, w)] - sums[x]);
    }
    push(image);
  }
}

// A transposition, and then shorts in place, under a condition, in part of each row.
uchar3[][] -> short[][] filter Distances {
  work pop 1 push 1 {
    auto src = pop();
    short[src.width][src.height] dst;
    forall (y, x : dst) dst[y][x] = (short)(src[src.height - 1 - x][y].g * 9 - src[x][y].b);
    forall (y : dst.height)
      for (int x = dst.width - 3; x >= 0; x--)
        if (dst[y][x + 1] + 30 < dst[y][x]) dst[y][x] = (short)(dst[y][x + 1] + 30);
    forall (x : dst.width)
      for (int y = 1; y < dst.height; y++) dst[y][x] = (short)min(dst[y][x], dst[y - 1][x] + 50);
    push(dst);
  }
}

// Doubles, a row of the iteration's own, and zeros that are read before they are replaced.
short[][] -> float[][] filter Totals {
  work pop 1 push 1 {
    auto src = pop();
    int h = src.height, w = src.width;
    double[h][w] sums;
    float[h][w] stale;
    forall (y : h) {
      int[w] steps;
      for (int x = 1; x < w; x++) steps[x] = src[y][x] - src[y][x - 1];
      for (int x = 0; x < w; x++) stale[y][x] = stale[y][min(x + 1, w - 1)] + steps[x];
      double sum = 0;
      for (int x = 0; x < w; x++) {
        sum = sum / 3 + stale[y][x] + steps[abs(steps[x]) % w];
        sums[y][x] = sum;
      }
    }
    forall (y : h) for (int x = 1; x < w; x++) sums[y][x] -= sums[y][x - 1] / 4;
    auto near = clamped(src);
    float[w][h] dst;
    forall (x : w) {
      float state = 0;
      for (int y = h - 1; y >= 0; y--) {
        state = 0.5 * state + (float)sums[y][x] + near[y][x - 1];
        dst[x][y] = state;
      }
    }
    push(dst);
  }
}

uchar3[][] -> float[][] pipeline Lines(int reach = 1) {
  add Smear(reach);
  add Drip;
  add Planar;
  add Distances;
  add Totals;
}
