// The four views, at a radius that only the command line knows, often larger than the image.
// input: uchar image
// output: pam
// arguments: --radius 3
// arguments: --radius 0
// arguments: --radius 41

uchar[][] -> uchar[][] filter ClampedCross(int radius) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int sum = 0;
      for (int k = -radius; k <= radius; k++) sum += src[y + k][x] + src[y][x + k];
      dst[y][x] = (uchar)(sum / (4 * radius + 2));
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] filter MirroredDiagonal(int radius) {
  work pop 1 push 1 {
    auto src = mirrored(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int sum = 0;
      for (int k = 0; k <= radius; k++) sum += (k + 1) * src[y + k][x - k];
      dst[y][x] = (uchar)sum;
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Roll(int radius) {
  work pop 1 push 1 {
    auto src = wrapped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(src[y - radius][x + radius] - src[y + 1][x - 1]);
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Border(int radius) {
  work pop 1 push 1 {
    auto src = padded(pop(), 200);
    uchar[src.height + 2 * radius][src.width + 2 * radius] dst;
    forall (y, x : dst) dst[y][x] = src[y - radius][x - radius];
    push(dst);
  }
}

uchar[][] -> uchar[][] splitjoin Views(int radius = 1) {
  split duplicate;
  add ClampedCross(radius);
  add MirroredDiagonal(radius);
  add Roll(radius);
  add Border(radius);
  join roundrobin;
}
