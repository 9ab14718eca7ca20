import "../colour/lanes.hs";
import "fractions.hs";

// The sum of the lanes' differences.
scalar<T> bilateral_distance_<T>(T one, T other) {
  T difference = abs(one - other);
  scalar<T> total = colour_lane_(difference, 0);
  for (int lane = 1; lane < lanes<T>; lane++) total += colour_lane_(difference, lane);
  return total;
}

// 2^t for t <= 0, within 3 parts in a million, which a weighted mean does not notice. It stops at
// 2^-100, since smaller weights add nothing and subnormal ones are slow.
float bilateral_weight_(float t) {
  float bounded = max(t, -100);
  float rounded = bounded + 12582912;  // its last bits hold the nearest whole number
  float rest = bounded - (rounded - 12582912);
  float power = (((0.0095828 * rest + 0.0559064) * rest + 0.240241) * rest + 0.6931242) * rest + 1;
  return from_bits(bits(power) + (bits(rounded) << 23));
}

// Smooths and keeps edges, by a mean that favours pixels near in place and in colour. The weights
// are Gaussians of the distance in pixels, with `sigma_space` up to 100, and of the sum of the
// lanes' differences, with `sigma_color` in the pixel's units. Both are above 0. The window is a
// disc of `radius` up to 150; 0 stands for 1.5 sigma_space, as in OpenCV. The cost grows with its
// area. For 8-bit pixels and a radius up to 5, the weights have 15 bits.
// Example: Bilateral(4, 60)
T[][] -> T[][] filter Bilateral<T>(float sigma_space = 2.0, float sigma_color = white<T> * 0.1,
                                   int radius = 0) {
  int reach = radius > 0 ? min(radius, 150) : clamp(saturate<int>(1.5 * sigma_space), 1, 150);
  float unit = sqrt(0.5 / log(2.0));  // exp(-d^2 / 2) is 2 to the power of -(unit d)^2
  float[2 * reach + 1][2 * reach + 1] near;
  short[26] rest;  // the same for fraction_decay_, by the square of the distance

  init {
    assert(sigma_space > 0 && sigma_space <= 100, "sigma_space must be above 0 and at most 100");
    assert(sigma_color > 0, "sigma_color must be above 0");
    assert(radius >= 0 && radius <= 150, "radius must be from 0 to 150");
    float per_pixel = min(unit / sigma_space, 1e10);
    for (int j = -reach; j <= reach; j++)
      for (int i = -reach; i <= reach; i++)
        near[reach + j][reach + i] = -(i * i + j * j) * per_pixel * per_pixel;
    for (int k = 1; k < rest.length; k++)
      rest[k] = fraction_of_(1 - min(k / (64 * sigma_space * sigma_space), 0.375));
  }

  T[][] in_floats(T[][] image) {
    auto src = clamped(image);
    floats<T>[src.height + 2 * reach][src.width + 2 * reach] wide;
    forall (y, x : wide) wide[y][x] = src[y - reach][x - reach];

    float per_level = min(unit / sigma_color, 1e30);
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      floats<T> centre = wide[y + reach][x + reach];
      floats<T> sum = centre;
      float total = 1;
      for (int j = -reach; j <= reach; j++) {
        for (int i = -reach; i <= reach; i++) {
          if (i * i + j * j > reach * reach || (i == 0 && j == 0)) continue;
          floats<T> other = wide[y + reach + j][x + reach + i];
          float unlike = bilateral_distance_(other, centre) * per_level;
          float weight = bilateral_weight_(near[reach + j][reach + i] - unlike * unlike);
          sum += weight * other;
          total += weight;
        }
      }
      dst[y][x] = saturate<T>(sum / total);
    }
    return dst;
  }

  // In fraction_decay_'s terms a difference of d takes (d / (8 sigma))^2 off the rest.
  T[][] in_fractions(T[][] image, int r) {
    auto src = clamped(image);
    float per_level = 4096 / clamp(sigma_color, 0.2, 1e6);
    int step = (int)ceil(per_level), limit = min((int)(20000 / per_level) + 1, 32767 / step);
    short trim = fraction_of_((per_level / step) * (per_level / step));
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      ints<T> centre = (ints<T>)src[y][x];
      int total = fraction_decay_(32767);
      ints<T> sum = total * centre;
      for (int j = -r; j <= r; j++) {
        for (int i = -r; i <= r; i++) {
          if (i * i + j * j > r * r || (i == 0 && j == 0)) continue;
          ints<T> other = (ints<T>)src[y + j][x + i];
          short unlike = (short)(min(bilateral_distance_(other, centre), max(limit, 0)) * step);
          short away = fraction_product_(fraction_product_(unlike, trim), unlike);
          short weight = fraction_decay_((short)(rest[i * i + j * j] - away));
          sum += weight * other;
          total += weight;
        }
      }
      dst[y][x] = saturate<T>(sum * (1.0 / total));
    }
    return dst;
  }

  work pop 1 push 1 {
    auto src = pop();
    push(white<T> == 255 && reach <= 5 ? in_fractions(src, clamp(reach, 1, 5)) : in_floats(src));
  }
}
