// A reduction of whole pixels, then a gain for each lane.
// input: float3 image
// output: pfm

float3[][] -> float3[][] filter GreyWorld {
  work pop 1 push 1 {
    auto src = pop();
    float3 total = float3(0.001, 0.001, 0.001);
    float3 peak;
    forall (y, x : src) {
      total += src[y][x];
      peak = max(peak, src[y][x]);
    }
    float3 gain = (total.r + total.g + total.b) / (3 * total);

    float3[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = min(src[y][x] * gain, peak) + 0.01 * sqrt(src[y][x]);
    push(dst);
  }
}
