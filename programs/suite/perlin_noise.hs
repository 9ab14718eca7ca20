// Adds four octaves of Perlin's gradient noise to a picture.
// Sizes: 8x8..1400x1400

float fade(float t) { return t * t * t * (10 + t * (6 * t - 15)); }

float blend(float a, float b, float part) { return a + part * (b - a); }

uchar[][] -> uchar[][] filter PerlinNoise {
  int[256] shuffled;

  init {
    for (int k = 0; k < 256; k++) {
      int other = (int)((k + 1) * random());
      shuffled[k] = shuffled[other];
      shuffled[other] = k;
    }
  }

  // The height at (u, v) of the slope through a point of the lattice, along one of four diagonals.
  float slope(int column, int row, float u, float v) {
    int hash = shuffled[(shuffled[column & 255] + row) & 255];
    return ((hash & 1) == 0 ? u : -u) + ((hash & 2) == 0 ? v : -v);
  }

  float noise(float x, float y) {
    int left = (int)x, top = (int)y;
    float u = x - left, v = y - top;
    float above = blend(slope(left, top, u, v), slope(left + 1, top, u - 1, v), fade(u));
    float below = blend(slope(left, top + 1, u, v - 1), slope(left + 1, top + 1, u - 1, v - 1),
                        fade(u));
    return blend(above, below, fade(v));
  }

  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      float level = src[y][x];
      for (int period = 32; period >= 4; period /= 2) {
        level += 2 * period * noise((float)x / period, (float)y / period);
      }
      dst[y][x] = saturate<uchar>(level);
    }
    push(dst);
  }
}
