import "../colour/gray.hs";
import "gradient.hs";

// Measures how much each pixel is a corner, as a float: det M - k (trace M)^2. M sums the products
// of the Sobel gradients over a square of side `block`, which is at least 1. `k` is from 0 to 0.25,
// and a lower one finds blunter corners. Corners are positive and edges negative. The scale is that
// of OpenCV's cornerHarris with white as 1, where a strong corner gives about 0.01. Colour is
// turned to grey first.
// Example: Harris | Threshold(0.0002)
T[][] -> float[][] pipeline Harris<T>(int block = 3, float k = 0.04) {
  assert(block >= 1, "block must be at least 1");
  assert(k >= 0 && k <= 0.25, "k must be from 0 to 0.25");
  add Gray;
  add HarrisResponse_(block, k);
}

S[][] -> float[][] filter HarrisResponse_<S>(int block, float k) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    float scale = 0.25 / block / white<S>;
    float2[src.height][src.width] gradient;
    forall (y, x : gradient)
      gradient[y][x] = float2(gradient_across_<float, S>(src, y, x, 1, 2),
                              gradient_down_<float, S>(src, y, x, 1, 2));

    auto near = clamped(gradient);
    float[src.height][src.width] dst;
    forall (y, x : dst) {
      float3 m;
      for (int i = -(block / 2); i < block - block / 2; i++) {
        float3 column;
        for (int j = -(block / 2); j < block - block / 2; j++) {
          float2 g = near[y + j][x + i];
          column += float3(g.x * g.x, g.x * g.y, g.y * g.y);
        }
        m += column;
      }
      m *= scale * scale;
      float trace = m[0] + m[2];
      dst[y][x] = (m[0] * m[2] - m[1] * m[1]) - k * trace * trace;
    }
    push(dst);
  }
}
