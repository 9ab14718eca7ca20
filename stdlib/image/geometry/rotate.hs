// Turns a picture anticlockwise about its centre, by an angle in degrees. A multiple of 90 only
// moves pixels, and 90 or 270 exchanges width and height. At any other angle the picture keeps its
// size and loses its corners, unless `expand` makes it large enough to hold them. `method`,
// `border` and `fill` are those of WarpAffine.
// Example: Rotate(20, expand = true, border = PADDED)
T[][] -> T[][] filter Rotate<T>(double degrees = 90, boolean expand = false, int method = BILINEAR,
                                int border = CLAMPED, floats<T> fill = 0) {
  double angle = fmod(fmod(degrees, 360) + 360, 360);
  double cosine = cos(angle * 0.017453292519943295);
  double sine = sin(angle * 0.017453292519943295);
  float[32][8] weight;

  init {
    assert(0 * degrees == 0, "degrees must be finite");
    warp_check_(method, border);
    warp_weights_(method, weight);
  }

  work pop 1 push 1 {
    auto src = pop();
    int h = src.height, w = src.width;
    T[side(h, w)][side(w, h)] dst;
    if (angle == 0)
      forall (y, x : dst) dst[y][x] = src[y][x];
    else if (angle == 90)
      forall (y, x : dst) dst[y][x] = src[x][w - 1 - y];
    else if (angle == 180)
      forall (y, x : dst) dst[y][x] = src[h - 1 - y][w - 1 - x];
    else if (angle == 270)
      forall (y, x : dst) dst[y][x] = src[h - 1 - x][y];
    else {
      double cx = (dst.width - 1) / 2.0, cy = (dst.height - 1) / 2.0;
      double[2][3] back = {{cosine, -sine, (w - 1) / 2.0 - (cosine * cx - sine * cy)},
                           {sine, cosine, (h - 1) / 2.0 - (sine * cx + cosine * cy)}};
      warp_affine_(src, dst, back, method, weight, border, saturate<T>(fill));
    }
    push(dst);
  }

  // The new length of the side that was `along`. The margin keeps rounding from adding a pixel.
  int side(int along, int across) {
    if (angle == 90 || angle == 270) return across;
    return expand ? (int)ceil(along * abs(cosine) + across * abs(sine) - 1e-6) : along;
  }
}
