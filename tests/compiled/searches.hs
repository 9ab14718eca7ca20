// Windows that are compared at many offsets: block matching, and then non-local means.
// input: uchar image
// output: pfm
// arguments: --shifts 2
// arguments: --shifts 0

uchar[][] -> uchar[][] filter Match(int shifts) {
  work pop 1 push 1 {
    auto image = pop();
    auto src = mirrored(image);
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int best = 40 * image[y][x];
      boolean is_found = false;
      for (int d = 1; d <= shifts; d++) {
        int sad = 0;
        for (int j = -2; j <= 2; j++)
          for (int i = -2; i <= 2; i++) sad += abs(src[y + j][x + i] - src[y + j + 1][x + i - d]);
        if (sad < best) {
          best = sad;
          is_found = true;
        }
      }
      dst[y][x] = (uchar)(is_found ? best : image[y][x]);
    }
    push(dst);
  }
}

uchar[][] -> float[][] filter Means(int shifts) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    float[src.height][src.width] dst;
    forall (y, x : dst) {
      float sum = src[y][x], total = 1;
      for (int j = -1; j < shifts - 1; j++) {
        for (int i = 1; i < shifts; i++) {
          int distance = 0;
          for (int b = -2; b <= 2; b++) {
            for (int a = -2; a <= 2; a++) {
              int difference = src[y + b][x + a] - src[y + j + b][x + i + a];
              distance += difference * difference;
            }
          }
          float weight = 1000.0 / (1000 + distance);
          sum += weight * src[y + j][x + i];
          total += weight;
        }
      }
      dst[y][x] = sum / total;
    }
    push(dst);
  }
}

uchar[][] -> float[][] pipeline Searches(int shifts = 3) {
  add Match(shifts);
  add Means(shifts);
}
