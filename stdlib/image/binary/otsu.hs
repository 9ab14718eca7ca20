import "../colour/gray.hs";

// Makes a mask at the level that best parts each frame into dark and bright, by Otsu's method.
// Pixels above that level become white. Colour is turned to grey first, and the result has one
// lane. Floats are counted in 65536 bins, which span 0 and the frame's finite values.
// Example: Otsu
T[][] -> scalar<T>[][] filter Otsu<T> {
  work pop 1 push 1 {
    auto src = pop();
    scalar<T>[src.height][src.width] grey, dst;
    forall (y, x : grey) grey[y][x] = gray_of_(src[y][x]);
    if (white<T> == 1) {
      auto bins = otsu_bins_(grey);
      ushort level = otsu_level_(bins);
      forall (y, x : dst) dst[y][x] = bins[y][x] > level ? 1 : 0;
    } else {
      scalar<T> level = otsu_level_(grey);
      forall (y, x : dst) dst[y][x] = grey[y][x] > level ? white<T> : 0;
    }
    push(dst);
  }
}

ushort[][] otsu_bins_(float[][] grey) {
  float least, greatest;
  forall (y, x : grey) {
    float finite = grey[y][x] - grey[y][x] == 0 ? grey[y][x] : 0;
    least = min(least, finite);
    greatest = max(greatest, finite);
  }
  float span = greatest > least ? greatest - least : 1;
  ushort[grey.height][grey.width] bins;
  forall (y, x : bins) bins[y][x] = saturate<ushort>((grey[y][x] - least) / span * 65535);
  return bins;
}

// The lowest level at which the variance between the two classes is greatest.
S otsu_level_<S>(S[][] grey) {
  int[white<S> + 1] count;
  forall (y, x : grey) count[grey[y][x]] += 1;
  double pixels = grey.height * grey.width;
  double sum;
  for (int level = 0; level <= white<S>; level++) sum += (double)level * count[level];

  S best;
  double greatest, dark_pixels, dark_sum;
  for (int level = 0; level <= white<S>; level++) {
    dark_pixels += count[level];
    dark_sum += (double)level * count[level];
    if (count[level] == 0 || dark_pixels == pixels) continue;
    double gap = (sum - dark_sum) / (pixels - dark_pixels) - dark_sum / dark_pixels;
    double variance = dark_pixels * (pixels - dark_pixels) * gap * gap;
    if (variance > greatest) {
      greatest = variance;
      best = (S)level;
    }
  }
  return best;
}
