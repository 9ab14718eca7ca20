import "sliding.hs";

// Gives the mean of the square of 2 radius + 1 pixels a side around each pixel. Any `radius` from 0
// up costs about the same, but small ones less. Integers are summed exactly and rounded once. Floats
// are summed as doubles, and a huge or infinite one affects only the squares that hold it.
// Example: Box(5)
T[][] -> T[][] filter Box<T>(int radius = 1) {
  init { assert(radius >= 0, "radius must not be negative"); }

  work pop 1 push 1 { push(box_mean_(pop(), radius)); }
}

// Up to here an int holds a sum of 16-bit samples.
static { int BOX_WIDEST_DIRECT_ = 90; }

T[][] box_mean_<T>(T[][] src, int radius) {
  double side = 2 * (double)radius + 1;
  double area = side * side;
  if (white<T> > 1 && radius <= BOX_WIDEST_DIRECT_)
    return box_by_definition_(src, clamp(radius, 0, BOX_WIDEST_DIRECT_));
  else if (white<T> == 1 && radius == 1)
    return box_of_nine_(src);
  else if (white<T> > 1 && (white<T> + 1) * area <= 0xFFFFFFFF)
    return box_of_integers_<T>(sliding_window_<uint, T>(SLIDING_SUM_, src, radius), (int)area);
  else
    return box_of_doubles_<T>(sliding_window_<double, T>(SLIDING_SUM_, src, radius), area);
}

T[][] box_by_definition_<T>(T[][] image, int radius) {
  auto src = clamped(image);
  int area = (2 * radius + 1) * (2 * radius + 1);
  T[src.height][src.width] dst;
  forall (y, x : dst) {
    ints<T> sum = area / 2;
    for (int j = -radius; j <= radius; j++)
      for (int i = -radius; i <= radius; i++) sum += (ints<T>)src[y + j][x + i];
    dst[y][x] = (T)(sum / area);
  }
  return dst;
}

T[][] box_of_nine_<T>(T[][] image) {
  auto sums = sliding_nine_<doubles<T>, T>(SLIDING_SUM_, image);
  T[image.height][image.width] means;
  forall (y, x : means) means[y][x] = (T)(sums[y][x] * (1 / (double)9));
  return means;
}

T[][] box_of_integers_<T>(uint[][] sums, int area) {
  scalar<T>[sums.height][sums.width] means;
  forall (y, x : means) means[y][x] = (scalar<T>)box_quotient_(sums[y][x], area);
  return planes_merged_<T>(means);
}

T[][] box_of_doubles_<T>(double[][] sums, double area) {
  double rounding = white<T> > 1 ? 0.5 : 0;
  scalar<T>[sums.height][sums.width] means;
  forall (y, x : means) means[y][x] = (scalar<T>)(sums[y][x] * (1 / area) + rounding);
  return planes_merged_<T>(means);
}

// The integer nearest to sum / area. Floats find it to within one, much sooner than a division.
int box_quotient_(uint sum, int area) {
  int guess = (int)((int)(sum >> 1) * (2.0 / area) + 0.25);
  int rest = (int)sum - guess * area;
  return guess + (rest > area / 2 ? 1 : 0);
}

// An int holds far wider sums of 8-bit samples. The compiler slides them, in line buffers that grow
// with the radius and the width, so this wins until they outgrow the cache.
T[][] -> T[][] filter BoxSliding<T>(int radius) implements Box {
  init {
    assert(white<T> == 255 && radius > BOX_WIDEST_DIRECT_ && radius <= 600,
           "needs 8 bits and a radius of 91 to 600");
  }

  work pop 1 push 1 { push(box_by_definition_(pop(), radius)); }
}

// Sums floats as floats, which is half the memory and twice the lanes.
T[][] -> T[][] filter BoxInFloats<T>(int radius) approximates Box {
  init { assert(white<T> == 1 && radius >= 2, "needs floats and a radius of at least 2"); }

  work pop 1 push 1 {
    float side = 2 * (float)radius + 1;
    auto sums = sliding_window_<float, T>(SLIDING_SUM_, pop(), radius);
    scalar<T>[sums.height][sums.width] means;
    forall (y, x : means) means[y][x] = (scalar<T>)(sums[y][x] * (1 / (side * side)));
    push(planes_merged_<T>(means));
  }
}
