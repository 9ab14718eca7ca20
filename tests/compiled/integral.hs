// A scan along each row, then down each column, then box sums from the four corners.
// input: uchar image
// output: pam
// arguments: --radius 5

uchar[][] -> int[][] filter Integrate {
  work pop 1 push 1 {
    auto src = pop();
    int[src.height + 1][src.width + 1] sums;
    forall (y : src.height) {
      int running = 0;
      for (int x = 0; x < src.width; x++) {
        running += src[y][x];
        sums[y + 1][x + 1] = running;
      }
    }
    forall (x : sums.width)
      for (int y = 1; y < sums.height; y++) sums[y][x] += sums[y - 1][x];
    push(sums);
  }
}

int[][] -> ushort[][] filter BoxSums(int radius) {
  work pop 1 push 1 {
    auto sums = clamped(pop());
    ushort[sums.height - 1][sums.width - 1] dst;
    forall (y, x : dst)
      dst[y][x] = (ushort)(sums[y + radius + 1][x + radius + 1] - sums[y - radius][x + radius + 1]
                           - sums[y + radius + 1][x - radius] + sums[y - radius][x - radius]);
    push(dst);
  }
}

uchar[][] -> ushort[][] pipeline Box(int radius = 1) {
  add Integrate;
  add BoxSums(radius);
}
