int histogram_bin_<S>(S sample, int bins) {
  if (white<S> == 1)
    return clamp((int)(sample * bins), 0, bins - 1);
  else
    return (int)((uint)sample * (uint)bins / (white<S> + 1));
}

// Counts each image's samples in `bins` equal ranges from 0 to white, each channel apart.
// The result is an array with a count for each bin, or for colour a vector of counts, and suits a
// .csv or .npy file. `bins` is from 1 to 65536. Floats beyond the range count in the end bins.
T[][] -> ints<T>[bins] filter Histogram<T>(int bins = 256) {
  init { assert(bins >= 1 && bins <= 65536, "bins must be from 1 to 65536"); }

  work pop 1 push 1 {
    auto src = pop();
    int[lanes<T>][bins] count;
    forall (y, x : src)
      for (int lane = 0; lane < lanes<T>; lane++)
        count[lane][histogram_bin_(colour_lane_(src[y][x], lane), bins)] += 1;

    ints<T>[bins] histogram;
    for (int bin = 0; bin < bins; bin++)
      for (int lane = 0; lane < lanes<T>; lane++)
        histogram[bin] = colour_with_lane_(histogram[bin], lane, count[lane][bin]);
    push(histogram);
  }
}
