// break, continue, do-while and early returns, taken by some lanes and not by others.
// input: uchar image
// output: pam

int collatz_steps(int n) {
  if (n == 0) return -1;
  int steps = 0;
  while (true) {
    if (n == 1) return steps;
    steps++;
    if (n % 2 == 0) {
      n /= 2;
      continue;
    }
    n = 3 * n + 1;
  }
  return 0;
}

int gcd(int a, int b) {
  while (b != 0) {
    int rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

int nearest_brighter(uchar[][] image, int y, int x) {
  for (int j = max(y - 2, 0); j <= min(y + 2, image.height - 1); j++)
    for (int i = x; i < image.width; i++) {
      if (i > x + 6) break;
      if (image[j][i] <= image[y][x]) continue;
      return 7 * (j - y) + i - x;
    }
  return 99;
}

uchar[][] -> ushort3[][] filter Numbers {
  work pop 1 push 1 {
    auto src = pop();
    ushort3[src.height][src.width] dst;
    forall (y, x : dst) {
      int digits = 0;
      int rest = src[y][x] * x;
      do {
        digits += rest % 10;
        rest /= 10;
      } while (rest > 0);
      dst[y][x].x = (ushort)collatz_steps(src[y][x]);
      dst[y][x].y = (ushort)(256 * gcd(src[y][x], x + y) + digits);
      if (src[y][x] > 240) continue;
      dst[y][x].z = (ushort)nearest_brighter(src, y, x);
    }
    push(dst);
  }
}
