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

// How alike the patch around each pixel is to the one `down` and `across` from it. `wide` has a
// margin of 2 `search` + `patch`, and the result one of `search`.
float[][] nl_means_weights_<D, T>(T[][] wide, int down, int across, int patch, int search,
                                  float rate) {
  auto src = clamped(wide);
  D[src.height - 2 * search][src.width - 2 * search] squares;
  forall (y, x : squares) {
    int v = y + search, u = x + search;
    squares[y][x] = nl_means_distance_<D, T>(src[v][u], src[v + down][u + across]);
  }
  D[squares.height - 2 * patch][squares.width] columns;
  forall (y, x : columns) {
    D sum = clamped(squares)[y][x];
    for (int k = 1; k <= 2 * patch; k++) sum = nl_means_plus_(sum, clamped(squares)[y + k][x]);
    columns[y][x] = sum;
  }
  float[columns.height][columns.width - 2 * patch] weights;
  forall (y, x : weights) {
    D sum = columns[y][x];
    for (int k = 1; k <= 2 * patch; k++) sum = nl_means_plus_(sum, columns[y][x + k]);
    weights[y][x] = nl_means_weight_(sum, rate);
  }
  return weights;
}

// Each pass takes an offset, turned by every quarter. Two pixels give each other the same weight,
// so opposite offsets share their weights.
T[][] nl_means_<D, T>(T[][] image, int patch, int search, float rate) {
  int margin = 2 * search + patch;
  T[image.height + 2 * margin][image.width + 2 * margin] wide;
  forall (y, x : wide) wide[y][x] = clamped(image)[y - margin][x - margin];
  auto src = clamped(wide);
  floats<T>[image.height][image.width] sums;
  float[image.height][image.width] totals;
  for (int j = 0; j <= search; j++) {
    for (int i = 1; i <= search; i++) {
      auto straight = clamped(nl_means_weights_<D, T>(wide, j, i, patch, search, rate));
      auto turned = clamped(nl_means_weights_<D, T>(wide, i, -j, patch, search, rate));
      forall (y, x : sums) {
        int v = y + search, u = x + search;
        float[4] weight = {straight[v][u], straight[v - j][u - i], turned[v][u],
                           turned[v - i][u + j]};
        floats<T> sum = sums[y][x];
        sum += weight[0] * src[y + margin + j][x + margin + i];
        sum += weight[1] * src[y + margin - j][x + margin - i];
        sum += weight[2] * src[y + margin + i][x + margin - j];
        sum += weight[3] * src[y + margin - i][x + margin + j];
        sums[y][x] = sum;
        totals[y][x] += (weight[0] + weight[1]) + (weight[2] + weight[3]);
      }
    }
  }
  T[image.height][image.width] dst;
  forall (y, x : dst) dst[y][x] = saturate<T>((sums[y][x] + image[y][x]) / (totals[y][x] + 1));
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
        image = nl_means_<ushort, T>(image, patch_radius, search_radius, rate);
      else
        image = nl_means_<float, T>(image, patch_radius, search_radius, rate);
    } else {
      image = nl_means_<float, T>(image, patch_radius, search_radius, rate);
    }
    push(image);
  }
}
