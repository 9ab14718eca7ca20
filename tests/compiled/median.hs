// Medians by a local sorting array, and by a network of min and max.
// input: uchar image
// output: pam

uchar[][] -> uchar[][] filter InsertionMedian(int radius) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      uchar[(2 * radius + 1) * (2 * radius + 1)] sorted;
      int count = 0;
      for (int j = -radius; j <= radius; j++)
        for (int i = -radius; i <= radius; i++) {
          uchar value = src[y + j][x + i];
          int place = count++;
          while (place > 0 && sorted[place - 1] > value) {
            sorted[place] = sorted[place - 1];
            place--;
          }
          sorted[place] = value;
        }
      dst[y][x] = sorted[count / 2];
    }
    push(dst);
  }
}

void order(uchar[9] values, int a, int b) {
  uchar low = min(values[a], values[b]);
  values[b] = max(values[a], values[b]);
  values[a] = low;
}

uchar[][] -> uchar[][] filter BubbleMedian {
  work pop 1 push 1 {
    auto src = mirrored(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      uchar[9] window;
      for (int k = 0; k < 9; k++) window[k] = src[y + k / 3 - 1][x + k % 3 - 1];
      for (int pass = 0; pass < 5; pass++)
        for (int k = 0; k < 8 - pass; k++) order(window, k, k + 1);
      dst[y][x] = window[4];
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] splitjoin Medians {
  split duplicate;
  add InsertionMedian(2);
  add BubbleMedian;
  join roundrobin;
}
