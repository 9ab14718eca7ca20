// Smooths a picture and cuts it into black and white at Otsu's level. The host must choose that
// level from a histogram before the last forall can start.
// Sizes: 16x16..4096x4096

uchar[][] -> uchar[][] filter Smooth {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int sum = 0;
      for (int j = -2; j <= 2; j++) {
        for (int i = -2; i <= 2; i++) sum += src[y + j][x + i];
      }
      dst[y][x] = (uchar)((sum + 12) / 25);
    }
    push(dst);
  }
}

// The last level of the dark class, where the variance between the two classes is greatest.
int best_level(int[256] count) {
  double pixels, light;
  for (int level = 0; level < 256; level++) {
    pixels += count[level];
    light += (double)count[level] * level;
  }
  int best = 0;
  double dark_pixels, dark_light, greatest;
  for (int level = 0; level < 255; level++) {
    dark_pixels += count[level];
    dark_light += (double)count[level] * level;
    if (dark_pixels == 0 || dark_pixels == pixels) continue;
    double gap = (light - dark_light) / (pixels - dark_pixels) - dark_light / dark_pixels;
    double variance = dark_pixels * (pixels - dark_pixels) * gap * gap;
    if (variance > greatest) {
      greatest = variance;
      best = level;
    }
  }
  return best;
}

uchar[][] -> uchar[][] filter Cut {
  work pop 1 push 1 {
    auto src = pop();
    int[256] count;
    forall (y, x : src) count[src[y][x]] += 1;
    int level = best_level(count);
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = src[y][x] > level ? 255 : 0;
    push(dst);
  }
}

uchar[][] -> uchar[][] pipeline OtsuThreshold {
  add Smooth;
  add Cut;
}
