// A 3x3 convolution whose weights have no symmetry to exploit. The edges repeat.
// Sizes: 64x64..2800x2800

float[][] -> float[][] filter Convolution {
  float[3][3] weight = {{0.2, 0.5, -0.8}, {-0.3, 0.6, -0.9}, {0.4, 0.7, 0.1}};

  work pop 1 push 1 {
    auto src = clamped(pop());
    float[src.height][src.width] dst;
    forall (y, x : dst) {
      float sum = 0;
      for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) sum += weight[j][i] * src[y + 1 - j][x + 1 - i];
      }
      dst[y][x] = sum;
    }
    push(dst);
  }
}
