import "planes.hs";

// Smooths and keeps edges, by a mean that favours pixels near in place and in colour. The weights
// are Gaussians of the distance in pixels, with `sigma_space` up to 100, and of the sum of the
// lanes' differences, with `sigma_color` in the pixel's units. Both are above 0. The window is a
// disc of `radius` up to 150; 0 stands for 1.5 sigma_space, as in OpenCV. The cost grows with its
// area.
// Example: Bilateral(4, 60)
T[][] -> T[][] filter Bilateral<T>(float sigma_space = 2.0, float sigma_color = white<T> * 0.1,
                                   int radius = 0) {
  int reach = radius > 0 ? min(radius, 150) : clamp(saturate<int>(1.5 * sigma_space), 1, 150);
  int[2 * reach + 1] half_chord;

  init {
    assert(sigma_space > 0 && sigma_space <= 100, "sigma_space must be above 0 and at most 100");
    assert(sigma_color > 0, "sigma_color must be above 0");
    assert(radius >= 0 && radius <= 150, "radius must be from 0 to 150");
    for (int j = -reach; j <= reach; j++) half_chord[j + reach] = (int)sqrt(reach * reach - j * j);
  }

  work pop 1 push 1 {
    auto image = pop();
    auto src = planes_padded_(image, reach);
    float per_pixel = min(1 / sigma_space, 1e10);
    float per_level = min(1 / sigma_color, 1e30);
    T[image.height][image.width] dst;
    forall (y, x : dst) {
      floats<T> centre = planes_pixel_<T>(src, y + reach, x + reach);
      floats<T> sum;
      float total;
      for (int j = -reach; j <= reach; j++) {
        for (int i = -reach; i <= reach; i++) {
          if (abs(i) > half_chord[j + reach]) continue;
          floats<T> other = planes_pixel_<T>(src, y + reach + j, x + reach + i);
          float apart = (i * i + j * j) * per_pixel * per_pixel;
          float unlike = planes_total_(abs(other - centre)) * per_level;
          float weight = exp(-0.5 * (apart + unlike * unlike));
          sum += weight * other;
          total += weight;
        }
      }
      dst[y][x] = saturate<T>(sum / total);
    }
    push(dst);
  }
}
