// The steps, up to 256, that each point takes to escape from the Mandelbrot set. The unit square of
// the item's values covers the set, so neighbours leave the loop at very different times.
// Sizes: 8x8..768x768

float2[][] -> ushort[][] filter Mandelbrot {
  work pop 1 push 1 {
    auto points = pop();
    ushort[points.height][points.width] steps;
    forall (y, x : steps) {
      float2 c = 2.5 * points[y][x] - float2(2, 1.25);
      float2 z;
      int count = 0;
      while (count < 256 && z.x * z.x + z.y * z.y <= 4) {
        z = float2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        count++;
      }
      steps[y][x] = (ushort)count;
    }
    push(steps);
  }
}
