// A weighted mean with a table and an exp in its inner loop.
// input: uchar image
// output: pam

uchar[][] -> uchar[][] filter Bilateral(int radius = 2, float range = 25) {
  float[2 * radius + 1][2 * radius + 1] nearness;

  init {
    forall (j, i : nearness)
      nearness[j][i] = 1.0 / (1 + (j - radius) * (j - radius) + (i - radius) * (i - radius));
  }

  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      float sum = 0;
      float total = 0;
      for (int j = -radius; j <= radius; j++)
        for (int i = -radius; i <= radius; i++) {
          float difference = (src[y + j][x + i] - src[y][x]) / range;
          float weight = nearness[j + radius][i + radius] * exp(-difference * difference);
          sum += weight * src[y + j][x + i];
          total += weight;
        }
      dst[y][x] = saturate<uchar>(sum / total);
    }
    push(dst);
  }
}
