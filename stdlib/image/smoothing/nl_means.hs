import "../colour/lanes.hs";
import "fractions.hs";

// 2^(-distance * rate), or 0 where that is under 0.001. Over so short a range, a few terms serve.
float nl_means_weight_(float distance, float rate) {
  float rounder = 12582912.0; // a sum with it is whole, and has that number in its low bits
  float sum = rounder - distance * rate;
  float r = (rounder - sum) - distance * rate;
  float p = 0.0013264727;
  p = p * r + 0.009671513;
  p = p * r + 0.055507336;
  p = p * r + 0.24022242;
  p = p * r + 0.693147;
  float weight = from_bits(bits(p * r + 1.0) + (bits(sum) << 23));
  return distance <= 9.965784 / rate ? weight : 0;
}

// The same in 32768ths. A distance is multiplied by `step` and then by `trim` / 65536.
short nl_means_fraction_(ushort distance, float rate) {
  float scale = min(709.783 * rate, 16384);
  int step = (int)ceil(scale);
  ushort trim = saturate<ushort>(65536 * scale / step);
  ushort away = (ushort)((uint)(ushort)(distance * step) * trim >> 16);
  return distance <= (int)min(9.965784 / rate, 65535) ? fraction_decay_((short)(32767 - away)) : 0;
}

// A sum of squares. One in a ushort stops at its limit.
D nl_means_plus_<D>(D total, D more) {
  if (white<D> == 1) return total + more;
  else return (D)min(total + more, 65535);
}

D nl_means_square_<D, S>(S a, S b) {
  if (white<D> == 1) return ((float)a - b) * ((float)a - b);
  else return (D)((a - b) * (a - b));
}

D nl_means_distance_<D, T>(T a, T b) {
  D total;
  if (lanes<T> == 1) total = nl_means_square_<D, T>(a, b);
  else for (int c = 0; c < lanes<T>; c++) {
    D square = nl_means_square_<D, scalar<T>>(a[c], b[c]);
    total = c == 0 ? square : nl_means_plus_(total, square);
  }
  return total;
}

// How alike the patch around each pixel is to the one at `offset` from it. `wide` has a margin of
// 2 `search` + `patch`, and the result one of `search`.
W[][] nl_means_weights_<D, W, T>(T[][] wide, int2 offset, int patch, int search, float rate) {
  auto src = clamped(wide);
  D[src.height - 2 * search][src.width - 2 * search] squares;
  forall (y, x : squares) {
    int v = y + search, u = x + search;
    squares[y][x] = nl_means_distance_<D, T>(src[v][u], src[v + offset.y][u + offset.x]);
  }
  D[squares.height - 2 * patch][squares.width] columns;
  forall (y, x : columns) {
    D sum = clamped(squares)[y][x];
    for (int k = 1; k <= 2 * patch; k++) sum = nl_means_plus_(sum, clamped(squares)[y + k][x]);
    columns[y][x] = sum;
  }
  W[columns.height][columns.width - 2 * patch] weights;
  forall (y, x : weights) {
    D sum = columns[y][x];
    for (int k = 1; k <= 2 * patch; k++) sum = nl_means_plus_(sum, columns[y][x + k]);
    if (white<D> == 1) weights[y][x] = nl_means_weight_(sum, rate);
    else weights[y][x] = nl_means_fraction_(sum, rate);
  }
  return weights;
}

// Two pixels give each other the same weight, so one image of weights serves opposite offsets.
void nl_means_add_<Sum, W, T>(Sum[2] sums, T[][] src, W[][] weights, int y, int x, int2 offset,
                              int inset) {
  W ahead = clamped(weights)[y][x], behind = clamped(weights)[y - offset.y][x - offset.x];
  sums[0] += ahead * clamped(src)[y + inset + offset.y][x + inset + offset.x] +
             behind * clamped(src)[y + inset - offset.y][x + inset - offset.x];
  sums[1] += ahead + behind;
}

// Each pass takes two offsets, turned by every quarter. `Sum` holds products with weights `W`.
T[][] nl_means_<D, W, Sum, T>(T[][] image, int patch, int search, float rate) {
  int margin = 2 * search + patch;
  T[image.height + 2 * margin][image.width + 2 * margin] wide;
  forall (y, x : wide) wide[y][x] = clamped(image)[y - margin][x - margin];
  floats<T>[image.height][image.width] sums;
  float[image.height][image.width] totals;
  for (int n = 0; n < search * (search + 1); n += 2) {
    int2 a = int2(n % search + 1, n / search), b = int2((n + 1) % search + 1, (n + 1) / search);
    int2 c = int2(-a.y, a.x), d = int2(-b.y, b.x);
    auto at_a = nl_means_weights_<D, W, T>(wide, a, patch, search, rate);
    auto at_b = nl_means_weights_<D, W, T>(wide, b, patch, search, rate);
    auto at_c = nl_means_weights_<D, W, T>(wide, c, patch, search, rate);
    auto at_d = nl_means_weights_<D, W, T>(wide, d, patch, search, rate);
    forall (y, x : sums) {
      Sum[2] more;
      nl_means_add_(more, wide, at_a, y + search, x + search, a, search + patch);
      nl_means_add_(more, wide, at_b, y + search, x + search, b, search + patch);
      nl_means_add_(more, wide, at_c, y + search, x + search, c, search + patch);
      nl_means_add_(more, wide, at_d, y + search, x + search, d, search + patch);
      sums[y][x] += more[0];
      totals[y][x] += colour_lane_(more[1], 0);
    }
  }
  float own = white<W> == 1 ? 1 : fraction_decay_(32767);
  T[image.height][image.width] dst;
  forall (y, x : dst)
    dst[y][x] = saturate<T>((sums[y][x] + own * image[y][x]) / (totals[y][x] + own));
  return dst;
}

// Removes noise by non-local means, which favour pixels whose surroundings look alike. Each pixel
// within `search_radius` (0 to 50) weighs exp(-d / strength^2), where d is the mean squared
// difference of the two patches of `patch_radius` (0 to 10). `strength` is above 0, in the pixel's
// units; start near the noise's standard deviation. As in OpenCV's fastNlMeansDenoising, weights
// under 0.001 count as 0, but here d is not rounded. The cost grows with the area searched.
// Example: NlMeans(15)
T[][] -> T[][] filter NlMeans<T>(float strength = white<T> * 10.0 / 255, int patch_radius = 3,
                                 int search_radius = 10) {
  init {
    assert(strength > 0, "strength must be above 0");
    assert(patch_radius >= 0 && patch_radius <= 10, "patch_radius must be from 0 to 10");
    assert(search_radius >= 0 && search_radius <= 50, "search_radius must be from 0 to 50");
  }

  work pop 1 push 1 {
    int side = 2 * patch_radius + 1;
    float rate = min(1.442695 / (strength * strength * side * side * lanes<T>), 1e30);
    auto image = pop();
    if (white<T> == 255) {
      // A distance too great to have any weight need not be exact.
      if (nl_means_weight_(65535, rate) == 0)
        image = nl_means_<ushort, short, ints<T>, T>(image, patch_radius, search_radius, rate);
      else
        image = nl_means_<float, float, floats<T>, T>(image, patch_radius, search_radius, rate);
    } else {
      image = nl_means_<float, float, floats<T>, T>(image, patch_radius, search_radius, rate);
    }
    push(image);
  }
}
