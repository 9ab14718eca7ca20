// The finite-time Lyapunov exponent: how fast neighbouring particles part. The item says how far
// the particle from each point of a grid has moved in unit time. The edges repeat.
// Sizes: 16x16..2000x2000

float2[][] -> float[][] filter LyapunovExponent {
  work pop 1 push 1 {
    auto moved = clamped(pop());
    float[moved.height][moved.width] exponent;
    forall (y, x : exponent) {
      float2 across = float2(1, 0) + (moved[y][x + 1] - moved[y][x - 1]) / 2;
      float2 down = float2(0, 1) + (moved[y + 1][x] - moved[y - 1][x]) / 2;
      // The Cauchy-Green tensor is {{a, b}, {b, c}}.
      float a = across.x * across.x + across.y * across.y;
      float b = across.x * down.x + across.y * down.y;
      float c = down.x * down.x + down.y * down.y;
      float largest_eigenvalue = (a + c + sqrt((a - c) * (a - c) + 4 * b * b)) / 2;
      exponent[y][x] = log(largest_eigenvalue) / 2;
    }
    push(exponent);
  }
}
