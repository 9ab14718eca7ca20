// Shades each pixel as one of four materials, which the lowest bits of its level choose. Every arm
// of the branch is costly, and neighbours seldom take the same one.
// Sizes: 8x8..1400x1400

float marble(float t) {
  for (int k = 0; k < 6; k++) t = sin(1 + 1.5 * t);
  return t;
}

float smoke(float t) {
  float density = 0;
  for (int k = 1; k <= 8; k++) density += exp(-k * t) / 8;
  return density;
}

float metal(float t) { return pow(t, 5.5) + 0.2 * tanh(4 * t); }

float glass(float t) { return asin(t / 1.5) * atan(3 * t); }

ushort[][] -> float[][] filter Materials {
  work pop 1 push 1 {
    auto src = pop();
    float[src.height][src.width] dst;
    forall (y, x : dst) {
      int material = src[y][x] % 4;
      float t = src[y][x] / 65535.0;
      if (material == 0) dst[y][x] = marble(t);
      else if (material == 1) dst[y][x] = smoke(t);
      else if (material == 2) dst[y][x] = metal(t);
      else dst[y][x] = glass(t);
    }
    push(dst);
  }
}
