// The values of a `direction` parameter. They are OpenCV's flip codes.
static {
  int HORIZONTAL = 1;
  int VERTICAL = 0;
  int BOTH = -1;
}

// Mirrors a picture. `direction` is HORIZONTAL to exchange left and right, VERTICAL to exchange top
// and bottom, or BOTH.
// Example: Flip
T[][] -> T[][] filter Flip<T>(int direction = HORIZONTAL) {
  init {
    assert(direction >= BOTH && direction <= HORIZONTAL,
           "direction must be HORIZONTAL, VERTICAL or BOTH");
  }

  work pop 1 push 1 {
    auto src = pop();
    int h = src.height, w = src.width;
    T[h][w] dst;
    if (direction == HORIZONTAL)
      forall (y, x : dst) dst[y][x] = src[y][w - 1 - x];
    else if (direction == VERTICAL)
      forall (y, x : dst) dst[y][x] = src[h - 1 - y][x];
    else
      forall (y, x : dst) dst[y][x] = src[h - 1 - y][w - 1 - x];
    push(dst);
  }
}
