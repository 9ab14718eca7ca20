import "sliding.hs";

// Gives the mean of the square of 2 radius + 1 pixels a side around each pixel. Any `radius` from 0
// up costs about the same, but 1 is faster. Integers are summed exactly and rounded once. Floats
// are summed as doubles, and a huge or infinite one affects only the squares that hold it.
// Example: Box(5)
T[][] -> T[][] filter Box<T>(int radius = 1) {
  init { assert(radius >= 0, "radius must not be negative"); }

  work pop 1 push 1 { push(box_mean_(pop(), radius)); }
}

T[][] box_mean_<T>(T[][] src, int radius) {
  double side = 2 * (double)radius + 1;
  double area = side * side;
  if (white<T> > 1 && radius == 1)
    return box_of_integers_<T>(sliding_nine_<uint, T>(SLIDING_SUM_, src), 9);
  else if (radius == 1)
    return box_of_doubles_<T>(sliding_nine_<double, T>(SLIDING_SUM_, src), 9);
  else if (white<T> > 1 && (white<T> + 1) * area <= 0xFFFFFFFF)
    return box_of_integers_<T>(sliding_window_<uint, T>(SLIDING_SUM_, src, radius), (int)area);
  else
    return box_of_doubles_<T>(sliding_window_<double, T>(SLIDING_SUM_, src, radius), area);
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
