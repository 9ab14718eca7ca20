// Where the particle from each point of a grid is after 16 Euler steps through a velocity field.
// The item is the field plus 0.5, and is interpolated bilinearly. Particles stay on the grid.
// Sizes: 4x4..768x768

float2 blend(float2 a, float2 b, float part) { return a + part * (b - a); }

float2[][] -> float2[][] filter FlowMap {
  work pop 1 push 1 {
    auto field = clamped(pop());
    float2 last = float2(field.width - 1, field.height - 1);
    float2[field.height][field.width] ends;
    forall (y, x : ends) {
      float2 at = float2(x, y);
      for (int step = 0; step < 16; step++) {
        int left = (int)at.x, top = (int)at.y;
        float2 above = blend(field[top][left], field[top][left + 1], at.x - left);
        float2 below = blend(field[top + 1][left], field[top + 1][left + 1], at.x - left);
        at = clamp(at + blend(above, below, at.y - top) - 0.5, 0, last);
      }
      ends[y][x] = at;
    }
    push(ends);
  }
}
