// One pixel divides by zero, in a stage that is fused into a later stencil.
// input: uchar image
// fault: 10: zero

uchar[][] -> uchar[][] filter Ratio {
  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] ratio, dst;
    forall (y, x : ratio)
      ratio[y][x] = (uchar)(9 * src[y][x] / (abs(x - 130) + abs(y - 30)));
    auto around = clamped(ratio);
    forall (y, x : dst) dst[y][x] = max(around[y - 1][x], around[y + 1][x]);
    push(dst);
  }
}
