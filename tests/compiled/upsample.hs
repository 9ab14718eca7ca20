// Doubling, with each iteration writing its own block of four, and with each reading at half.
// input: uchar image
// output: pam

uchar[][] -> uchar[][] filter WriteBlocks {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[2 * src.height][2 * src.width] dst;
    forall (y, x : src) {
      dst[2 * y][2 * x] = src[y][x];
      dst[2 * y][2 * x + 1] = (uchar)((src[y][x] + src[y][x + 1] + 1) >> 1);
      dst[2 * y + 1][2 * x] = (uchar)((src[y][x] + src[y + 1][x] + 1) >> 1);
      dst[2 * y + 1][2 * x + 1] = (uchar)((src[y][x] + src[y + 1][x + 1] + 1) >> 1);
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] filter ReadHalves {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[2 * src.height][2 * src.width] dst;
    forall (y, x : dst)
      dst[y][x] = (uchar)((3 * src[y / 2][x >> 1] + src[(y - 1) >> 1][(x - 3) / 2] + 2) / 4);
    push(dst);
  }
}

uchar[][] -> uchar[][] filter StuffZeros {
  work pop 1 push 1 {
    auto src = pop();
    uchar[3 * src.height][2 * src.width] dst;
    forall (y, x : src) dst[3 * y + 1][2 * x] = src[y][x];
    push(dst);
  }
}

uchar[][] -> uchar[][] splitjoin Upsample {
  split duplicate;
  add WriteBlocks;
  add ReadHalves;
  add StuffZeros;
  join roundrobin;
}
