// Each view reads the result of the last, so a fused stage must find the edges of its neighbour.
// input: uchar image
// output: pam

uchar[][] -> uchar[][] filter Chain {
  work pop 1 push 1 {
    auto a = mirrored(pop());
    uchar[a.height][a.width] first;
    forall (y, x : first) first[y][x] = (uchar)(a[y - 9][x + 70] + 3 * a[y + 2][x - 1]);

    auto b = padded(first, 17);
    uchar[a.height][a.width] second;
    forall (y, x : second) second[y][x] = (uchar)(b[y + 1][x + 1] - b[y - 3][x - 20] + b[y][x]);

    auto c = wrapped(second);
    uchar[a.height][a.width] third;
    forall (y, x : third) third[y][x] = (uchar)(c[y - 2][x + 5] ^ c[y + 33][x - 67]);

    auto d = clamped(third);
    uchar[a.height][a.width] fourth;
    forall (y, x : fourth) fourth[y][x] = (uchar)(d[y + 12][x - 2] + d[y][x] - d[y - 1][x + 35]);

    auto e = mirrored(fourth);
    uchar[a.height][a.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(e[y - 2][x - 2] + e[y + 2][x + 2] + first[y][x]);
    push(dst);
  }
}
