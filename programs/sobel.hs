// The Sobel gradient's size: so little work a pixel that moving the data decides the speed.
//   hsc sobel.hs -o sobel && ./sobel in.y4m out.y4m --stats

uchar[][] -> uchar[][] filter Sobel {
  work pop 1 push 1 {
    auto s = clamped(pop());
    uchar[s.height][s.width] dst;
    forall (y, x : dst) {
      int gx = s[y-1][x+1] + 2 * s[y][x+1] + s[y+1][x+1]
             - s[y-1][x-1] - 2 * s[y][x-1] - s[y+1][x-1];
      int gy = s[y+1][x-1] + 2 * s[y+1][x] + s[y+1][x+1]
             - s[y-1][x-1] - 2 * s[y-1][x] - s[y-1][x+1];
      dst[y][x] = saturate<uchar>(abs(gx) + abs(gy));
    }
    push(dst);
  }
}
