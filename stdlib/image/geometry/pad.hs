// Adds a margin of so many pixels on each side. `Pad(8)` adds 8 all round, and `Pad(8, 8, 0, 0)`
// only above and below. `border` says what fills it: CLAMPED repeats the edge, MIRRORED reflects
// the picture about it, WRAPPED tiles the picture, and PADDED gives the level or colour `fill`.
// Example: Pad(40, border = MIRRORED)
T[][] -> T[][] filter Pad<T>(int top = 1, int bottom = top, int left = top, int right = left,
                             int border = CLAMPED, floats<T> fill = 0) {
  init {
    assert(top >= 0 && bottom >= 0 && left >= 0 && right >= 0, "a margin must not be negative");
    assert(max((long)top + bottom, (long)left + right) < 1 << 30, "the margins are too large");
    assert(is_border_(border), "border must be CLAMPED, MIRRORED, WRAPPED or PADDED");
  }

  work pop 1 push 1 {
    auto src = pop();
    T[top + src.height + bottom][left + src.width + right] dst;
    if (border == CLAMPED) {
      auto around = clamped(src);
      forall (y, x : dst) dst[y][x] = around[y - top][x - left];
    } else if (border == MIRRORED) {
      auto around = mirrored(src);
      forall (y, x : dst) dst[y][x] = around[y - top][x - left];
    } else if (border == WRAPPED) {
      auto around = wrapped(src);
      forall (y, x : dst) dst[y][x] = around[y - top][x - left];
    } else {
      auto around = padded(src, saturate<T>(fill));
      forall (y, x : dst) dst[y][x] = around[y - top][x - left];
    }
    push(dst);
  }
}
