// Cuts out the rectangle of `width` by `height` pixels whose top left corner is at `x`, `y`. A size
// of 0 reaches to the picture's edge, and so does one that is too large. A corner outside the
// picture ends the run with an error.
// Example: Crop(60, 20, 160, 120)
T[][] -> T[][] filter Crop<T>(int x = 0, int y = 0, int width = 0, int height = 0) {
  init {
    assert(x >= 0 && y >= 0, "x and y must not be negative");
    assert(width >= 0 && height >= 0, "width and height must not be negative");
  }

  work pop 1 push 1 {
    auto src = pop();
    assert(x < src.width && y < src.height, "the corner of the crop lies outside the picture");
    T[crop_size_(height, src.height - y)][crop_size_(width, src.width - x)] dst;
    forall (j, i : dst) dst[j][i] = src[y + j][x + i];
    push(dst);
  }
}

int crop_size_(int wanted, int available) {
  return wanted == 0 ? available : min(wanted, available);
}
