// Half the length of the Sobel gradient, in each of four channels. The edges repeat.
// Sizes: 16x16..2800x2800

uchar4[][] -> uchar4[][] filter SobelFilter {
  work pop 1 push 1 {
    auto s = clamped(pop());
    uchar4[s.height][s.width] dst;
    forall (y, x : dst) {
      int4 across = s[y-1][x+1] + 2 * s[y][x+1] + s[y+1][x+1]
                  - s[y-1][x-1] - 2 * s[y][x-1] - s[y+1][x-1];
      int4 down = s[y+1][x-1] + 2 * s[y+1][x] + s[y+1][x+1]
                - s[y-1][x-1] - 2 * s[y-1][x] - s[y-1][x+1];
      dst[y][x] = saturate<uchar4>(sqrt((float4)(across * across + down * down)) / 2);
    }
    push(dst);
  }
}
