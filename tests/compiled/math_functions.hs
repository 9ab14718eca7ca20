// The math functions in lanes, with subnormals and infinities on the way.
// input: float image
// output: pfm

float[][] -> float3[][] filter Functions {
  work pop 1 push 4 {
    auto src = pop();
    float3[src.height][src.width] powers, angles, inverses, rounded;
    forall (y, x : src) {
      float v = src[y][x];
      powers[y][x] = float3(exp(200 * v - 105), log(v), pow(v, x / 8.0));
      angles[y][x] = float3(sin(v * x * 40), cos(v - y), tan(3 * v));
    }
    forall (y, x : src) {
      float v = 2 * src[y][x] - 1;
      inverses[y][x] = float3(atan(9 * v) + atan2(v, x - 3.0), asin(v) - acos(v), tanh(4 * v));
      float half = (x - 20) / 2.0;
      rounded[y][x] = float3(round(half) + 100 * rint(half), floor(9 * v) - 100 * ceil(9 * v),
                             fma(v, 1e-38, 1e-40) / 3);
    }
    push(powers);
    push(angles);
    push(inverses);
    push(rounded);
  }
}
