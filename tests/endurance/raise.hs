uchar[][] -> uchar[][] filter Raise(int amount = 1) {
  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(src[y][x] + amount);
    push(dst);
  }
}
