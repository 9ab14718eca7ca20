// A loop's mask depends on an operation that is done lane by lane, and is needed again inside.
// input: uchar3 image
// output: pfm

uchar3[][] -> float[][] filter Steps(int radius = 2) {
  work pop 1 push 1 {
    auto src = pop();
    int h = src.height, w = src.width;
    forall (y, x : src) src[y][x][0] |= 1;
    auto edge = clamped(src);
    double[h][w] starts;
    auto ring = wrapped(starts);
    float[h][w] dst;
    forall (y : h, x : w)
      for (int k = (int)(long)ring[y - radius][x] & 3; k < 9; k += 3)
        dst[y][x] += 1000 % edge[y][x + k][0];
    push(dst);
  }
}
