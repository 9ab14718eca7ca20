// Lanes that leave a loop at different times, in a source that zooms with each firing.
// input: none
// output: pam
// arguments: -i 3 --width 67 --height 29 --limit 300
// arguments: -i 2 --width 1 --height 2 --limit 0

void -> ushort[][] filter Mandelbrot(int width = 64, int height = 48, int limit = 100) {
  work push 1 {
    float step = 3.0 / width / (1 + iter());
    ushort[height][width] dst;
    forall (y, x : dst) {
      float2 c = float2(-0.7 + (x - width / 2) * step, (y - height / 2) * step);
      float2 z;
      int count = 0;
      while (count < limit && z.x * z.x + z.y * z.y < 4) {
        z = float2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        count++;
      }
      dst[y][x] = (ushort)(count * 100 + (int)(10 * abs(z.x)));
    }
    push(dst);
  }
}
