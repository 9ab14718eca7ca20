// What lies beyond the edge of a picture, where a parameter chooses it.

// The values of a `border` parameter, named after the language's views.
static {
  int CLAMPED = 0;
  int MIRRORED = 1;
  int WRAPPED = 2;
  int PADDED = 3;
}

boolean is_border_(int border) { return border >= CLAMPED && border <= PADDED; }

// The index from 0 to size - 1 that stands in for any other. PADDED gives the nearest.
int border_index_(int border, int index, int size) {
  if (border == WRAPPED) return (index % size + size) % size;
  if (border == MIRRORED) {
    int period = max(2 * size - 2, 1);
    int phase = abs(index % period);
    return min(phase, period - phase);
  }
  return clamp(index, 0, size - 1);
}

T border_pixel_<T>(T[][] src, int y, int x, int border, T fill) {
  int row = border_index_(border, y, src.height);
  int column = border_index_(border, x, src.width);
  T pixel = clamped(src)[row][column];
  return border == PADDED && (row != y || column != x) ? fill : pixel;
}
