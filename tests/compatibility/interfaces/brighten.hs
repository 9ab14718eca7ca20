uchar[][] -> uchar[][] filter Brighten(int amount = 10) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = saturate<uchar>(src[y - 1][x] + (amount > 0 ? amount : 0));
    push(dst);
  }
}
