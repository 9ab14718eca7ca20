// Eight explicit steps of the heat equation on an insulated plate. Each step is light, and needs
// the rows around its own from the step before, so the steps should stay on one device.
// Sizes: 16x16..2048x2048

float[][] -> float[][] filter HeatDiffusion {
  work pop 1 push 1 {
    auto heat = pop();
    for (int step = 0; step < 8; step++) {
      auto old = clamped(heat);
      float[heat.height][heat.width] next;
      forall (y, x : next) {
        float around = old[y - 1][x] + old[y + 1][x] + old[y][x - 1] + old[y][x + 1];
        next[y][x] = 0.2 * (old[y][x] + around);
      }
      heat = next;
    }
    push(heat);
  }
}
