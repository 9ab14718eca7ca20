// input: uchar image
// output: pam
// arguments: --reach 1
// arguments: --reach 33 --gamma 0.7
// Values that depend on little, and so become tables. The frames' sizes and sums differ, so what is
// remembered goes stale. The longer reach makes too many rows for a column's table.

float wave(float t) {
  if (t < 0.5) return t;
  return sqrt(t) / (1 + t);
}

uchar[][] -> ushort[][] filter Tabulated(int reach = 1, float gamma = 2.2) {
  float[5] weight = {1, 4, 6, 4, 1};

  work pop 1 push 1 {
    auto src = clamped(pop());
    int h = src.height, w = src.width;
    int total;
    forall (y, x : src) total += src[y][x];
    uchar[h][w] curved;
    forall (y, x : curved) curved[y][x] = saturate<uchar>(src[y][x] * 300.0 / (200 + total % 99));

    ushort[h][w] dst;
    forall (y, x : dst) {
      float centre = src[y][x];
      float sum = 99 * pow(abs(centre - curved[y][x]) / 255, gamma) + wave(y * 3.0 / h) / gamma;
      float of_column = 0;
      for (int i = -reach; i <= reach; i++) {
        float tap = wave((x + i) * 2.0 / w);
        of_column += tap;
        sum += tap * clamped(curved)[y][x + i] + sqrt(1 / (gamma + i * i)) * centre;
      }
      // Only some columns may read the weights, and a sum over several keys is no table.
      if (x < 5 && centre > 9) sum += sqrt(weight[x] / gamma);
      float gathered = 0;
      for (int j = 0; j < reach % 4 + 1; j++) gathered += pow(src[y + j][x], 1 / gamma);
      dst[y][x] = (ushort)(int)(9 * (sum + gathered) + 100 * of_column);
    }
    push(dst);
  }
}
