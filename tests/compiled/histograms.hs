// Reductions into elements that the data chooses: counts, maxima, floats, tiles and pairs.
// input: uchar3 image
// output: raw
// arguments: --bins 19

uchar3[][] -> float filter Histograms(int bins = 16) {
  work pop 1 push 6 {
    auto src = pop();
    int[3][bins] counts;
    int[8][8] pairs;
    int[bins] last_row;
    float[bins] weight;
    int[(src.height + 7) / 8][(src.width + 7) / 8] tiles;
    forall (y, x : src) {
      auto p = src[y][x];
      for (int c = 0; c < 3; c++) counts[c][p[c] * bins / 256] += 1;
      if (p.b > 30) pairs[p.r >> 5][p.g >> 5] += p.b;
      last_row[p.r % bins] = max(last_row[p.r % bins], y);
      tiles[y / 8][x / 8] += p.g;
    }
    forall (y, x : src) weight[src[y][x].r * bins / 256] += src[y][x].g / 3.0;

    // Each digest changes if any element does.
    int[4] digest;
    int float_digest = 0;
    for (int k = 0; k < bins; k++) {
      for (int c = 0; c < 3; c++) digest[0] = 31 * digest[0] + counts[c][k];
      digest[1] = 31 * digest[1] + last_row[k];
      float_digest = 31 * float_digest + (int)bits(weight[k]);
    }
    for (int k = 0; k < 64; k++) digest[2] = 31 * digest[2] + pairs[k / 8][k % 8];
    for (int j = 0; j < tiles.height; j++)
      for (int i = 0; i < tiles.width; i++) digest[3] = 31 * digest[3] + tiles[j][i];
    for (int k = 0; k < 4; k++) push(digest[k] % 1000003);
    push(float_digest % 1000003);
    push(weight[bins / 2]);
  }
}
