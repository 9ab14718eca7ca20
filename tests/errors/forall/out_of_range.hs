int right_of(uchar[][] image, int y, int x) { return image[y][x + 1]; }

uchar[][] -> uchar[][] filter OutOfRange {
  work pop 1 push 1 {
    auto src = pop();
    int h = src.height;
    uchar[h][src.width] dst;
    forall (y, x : dst) dst[y][x] = src[y - 1][x];
    forall (y, x : dst) dst[y][x] = src[h - y][x];
    forall (y, x : dst) dst[y][x] = (uchar)right_of(src, y, x);
    forall (y, x : src) dst[y][x + 2] = 0;
    forall (y, x : dst) for (int k = 0; k < 3; k++) dst[y][x] += src[y][x + k];
    push(dst);
  }
}
