// Sizes computed from the data, at times empty, with a stencil downstream.
// input: uchar image
// output: pam

uchar[][] -> uchar[][] filter BoundingBox(int level) {
  work pop 1 push 1 {
    auto src = pop();
    int top = src.height, bottom = 0, left = src.width, right = 0;
    forall (y, x : src)
      if (src[y][x] > level) {
        top = min(top, y);
        bottom = max(bottom, y + 1);
        left = min(left, x);
        right = max(right, x + 1);
      }
    uchar[max(bottom - top, 0)][max(right - left, 0)] dst;
    forall (y, x : dst) dst[y][x] = src[top + y][left + x];
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Frame {
  work pop 1 push 1 {
    auto src = padded(pop(), 1);
    uchar[src.height + 2][src.width + 2] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(src[y - 1][x - 1] + src[y][x] / 2);
    push(dst);
  }
}

uchar[][] -> uchar[][] pipeline Autocrop(int level = 235) {
  add BoundingBox(level);
  add Frame;
}
