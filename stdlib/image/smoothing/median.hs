import "planes.hs";

// Gives the median of the square of 2 radius + 1 pixels a side around each pixel, lane by lane. It
// removes specks and keeps edges. `radius` is from 0 to 10000, and 1 and 2 are much the fastest.
// Beyond them the cost grows with the radius for 8-bit pixels, and with its square for others.
// Example: Median(2)
T[][] -> T[][] filter Median<T>(int radius = 1) {
  init { assert(radius >= 0 && radius <= 10000, "radius must be from 0 to 10000"); }

  work pop 1 push 1 {
    auto src = pop();
    if (radius == 1) push(median_by_sorting_(src, 1));
    else if (radius == 2) push(median_by_sorting_(src, 2));
    else if (white<T> == 255)
      push(planes_merged_<T>(median_by_histogram_<T>(planes_of_(src), radius)));
    else push(planes_merged_<T>(median_by_bisection_<T>(planes_of_(src), radius)));
  }
}

void median_order_<S>(S[5] v, int i, int j) {
  S least = min(v[i], v[j]);
  v[j] = max(v[i], v[j]);
  v[i] = least;
}

// Sorts the first 3 values, or all 5.
void median_sort_<S>(S[5] v, int count) {
  if (count == 3) {
    median_order_(v, 0, 1); median_order_(v, 1, 2); median_order_(v, 0, 1);
  } else {
    median_order_(v, 0, 1); median_order_(v, 3, 4); median_order_(v, 2, 4);
    median_order_(v, 2, 3); median_order_(v, 0, 3); median_order_(v, 0, 2);
    median_order_(v, 1, 4); median_order_(v, 1, 3); median_order_(v, 1, 2);
  }
}

// For a radius of 1 or 2. Once a window's columns and then its rows are sorted, its median lies on
// or beside the diagonal that rises to the right.
T[][] median_by_sorting_<T>(T[][] src, int radius) {
  int side = 2 * radius + 1;
  auto edged = clamped(src);
  T[src.height][src.width] dst;
  forall (y, x : dst) {
    T[5][5] sorted;
    for (int i = 0; i < side; i++) {
      T[5] column;
      for (int j = 0; j < side; j++) column[j] = edged[y + j - radius][x + i - radius];
      median_sort_(column, side);
      for (int j = 0; j < side; j++) sorted[j][i] = column[j];
    }

    T[5] diagonal;
    T[5] finalists;
    for (int j = 0; j < side; j++) {
      T[5] row;
      for (int i = 0; i < side; i++) row[i] = sorted[j][i];
      median_sort_(row, side);
      int i = side - 1 - j;
      diagonal[j] = row[i];
      if (i > 0) finalists[0] = j == 0 ? row[i - 1] : max(finalists[0], row[i - 1]);
      if (j > 0) finalists[2] = j == 1 ? row[i + 1] : min(finalists[2], row[i + 1]);
    }
    median_sort_(diagonal, side);
    finalists[1] = diagonal[radius];
    median_sort_(finalists, 3);
    dst[y][x] = radius == 1 ? diagonal[1] : finalists[1];
  }
  return dst;
}

// How many places of the window around `centre` take the sample at `at`, in a line of `length`.
int median_copies_(int at, int centre, int radius, int length) {
  int before = at == 0 ? max(radius - centre, 0) : 0;
  int after = at == length - 1 ? max(centre + radius - at, 0) : 0;
  return before + 1 + after;
}

// After Huang: a histogram of the window slides down each column, and the median follows it.
scalar<T>[][] median_by_histogram_<T>(scalar<T>[][] src, int radius) {
  int height = src.height / lanes<T>;
  int half = (2 * radius + 1) * (2 * radius + 1) / 2;
  scalar<T>[src.height][src.width] dst;
  forall (x : src.width) {
    int left = max(x - radius, 0);
    int right = min(x + radius, src.width - 1);
    for (int c = 0; c < lanes<T>; c++) {
      int[256] count;
      for (int y = 0; y <= min(radius, height - 1); y++)
        for (int i = left; i <= right; i++)
          count[(uchar)src[y * lanes<T> + c][i]] +=
              median_copies_(y, 0, radius, height) * median_copies_(i, x, radius, src.width);

      int median = 0;
      int below = 0;
      for (int y = 0; y < height; y++) {
        while (below > half) below -= count[--median];
        while (below + count[median] <= half) below += count[median++];
        dst[y * lanes<T> + c][x] = (uchar)median;

        for (int i = left; i <= right; i++) {
          int copies = median_copies_(i, x, radius, src.width);
          int leaving = (uchar)src[max(y - radius, 0) * lanes<T> + c][i];
          int entering = (uchar)src[min(y + radius + 1, height - 1) * lanes<T> + c][i];
          count[leaving] -= copies;
          count[entering] += copies;
          below += (entering < median ? copies : 0) - (leaving < median ? copies : 0);
        }
      }
    }
  }
  return dst;
}

// An integer that sorts as the sample does, and the way back.
int median_key_<S>(S sample) {
  if (white<S> == 1) return median_mirror_((int)bits(sample));
  else return sample;
}

S median_sample_<S>(int key) {
  if (white<S> == 1) return from_bits((uint)median_mirror_(key));
  else return (S)key;
}

int median_mirror_(int word) { return word < 0 ? word ^ 0x7FFFFFFF : word; }

// Settles the median's key a bit at a time, by counting the samples that are below a trial.
scalar<T>[][] median_by_bisection_<T>(scalar<T>[][] src, int radius) {
  int height = src.height / lanes<T>;
  int half = (2 * radius + 1) * (2 * radius + 1) / 2;
  int reach = min(radius, src.width - 1);
  auto edged = clamped(src);
  int[src.height][src.width + 2 * reach] keys;
  forall (y, x : keys) keys[y][x] = median_key_(edged[y][x - reach]);

  scalar<T>[src.height][src.width] dst;
  forall (row, x : dst) {
    int y = row / lanes<T>;
    int key = white<T> == 1 ? 1 << 31 : 0;
    for (int place = white<T> == 1 ? 31 : 15; place >= 0; place--) {
      int trial = key + (1 << place);
      int below = 0;
      for (int j = max(y - radius, 0); j <= min(y + radius, height - 1); j++) {
        int line = j * lanes<T> + row % lanes<T>;
        int count = 0;
        for (int i = 0; i <= 2 * reach; i++) count += keys[line][x + i] < trial ? 1 : 0;
        if (radius > reach) {
          count += keys[line][0] < trial ? radius - reach : 0;
          count += keys[line][keys.width - 1] < trial ? radius - reach : 0;
        }
        below += count * median_copies_(j, y, radius, height);
      }
      if (below <= half) key = trial;
    }
    dst[row][x] = median_sample_<scalar<T>>(key);
  }
  return dst;
}

// Bisection for 8-bit pixels. A window's count fits a byte, so each instruction compares a whole
// vector of samples. That beats the histogram until the window is about 15 pixels a side.
T[][] -> T[][] filter MedianByCounting<T>(int radius) implements Median {
  init {
    assert(white<T> == 255 && radius >= 3 && radius <= 7, "needs 8 bits and a radius of 3 to 7");
  }

  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar half = (uchar)((2 * radius + 1) * (2 * radius + 1) / 2);
    T[src.height][src.width] dst;
    if (white<T> == 255)
      forall (y, x : dst) {
        T median = 0;
        for (int place = 7; place >= 0; place--) {
          T trial = (T)(median | (1 << place));
          T below = 0;
          for (int j = -radius; j <= radius; j++)
            for (int i = -radius; i <= radius; i++) below += src[y + j][x + i] < trial ? 1 : 0;
          median = below <= half ? trial : median;
        }
        dst[y][x] = median;
      }
    push(dst);
  }
}
