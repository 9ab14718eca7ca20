// Look-up tables made in init from options: one of them sized by an option, one constant.
// input: uchar3 image
// output: pam
// arguments: --gamma 2.2 --levels 11
// arguments: --gamma 0.6 --levels 200

uchar3[][] -> uchar3[][] filter Gamma(float gamma) {
  uchar[256] table;

  init {
    for (int v = 0; v < 256; v++) table[v] = saturate<uchar>(255 * pow(v / 255.0, 1 / gamma));
  }

  work pop 1 push 1 {
    auto src = pop();
    uchar3[src.height][src.width] dst;
    forall (y, x : dst)
      for (int c = 0; c < 3; c++) dst[y][x][c] = table[src[y][x][c]];
    push(dst);
  }
}

uchar3[][] -> uchar3[][] filter Tint(int levels) {
  uchar3[levels] palette;
  int[4][4] bayer = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

  init {
    for (int k = 0; k < levels; k++) palette[k] = uchar3((uchar)(k * 37), (uchar)(k * k), 9);
  }

  work pop 1 push 1 {
    auto src = pop();
    uchar3[src.height][src.width] dst;
    forall (y, x : dst) {
      int step = (src[y][x].g * (levels - 1) + 16 * bayer[y & 3][x % 4]) / 256;
      dst[y][x] = (uchar3)(src[y][x] + palette[step]);
    }
    push(dst);
  }
}

uchar3[][] -> uchar3[][] pipeline Curves(float gamma = 1, int levels = 4) {
  add Gamma(gamma);
  add Tint(levels);
}
