// Between colour and the mosaic of a Bayer sensor, which has one colour at each pixel.

// The values of a `pattern` parameter. Each names the top left 2x2 pixels, row by row, and is
// numbered by the place of red among them.
static {
  int RGGB = 0;
  int GRBG = 1;
  int GBRG = 2;
  int BGGR = 3;
}

void bayer_check_(int pattern) {
  assert(pattern >= RGGB && pattern <= BGGR, "pattern must be RGGB, GRBG, GBRG or BGGR");
}

// The pixel's place in an RGGB cell: 0 is red, 1 green beside red, 2 green beside blue, 3 blue.
int bayer_site_(int pattern, int y, int x) { return (2 * (y & 1) + (x & 1)) ^ pattern; }

// Keeps the one colour of each pixel that a Bayer sensor would see, as a grey image.
// `pattern` is RGGB, GRBG, GBRG or BGGR: the colours of the top left 2x2 pixels, row by row.
// Example: Mosaic
T[][] -> scalar<T>[][] filter Mosaic<T>(int pattern = RGGB) {
  init { bayer_check_(pattern); }

  work pop 1 push 1 {
    auto src = pop();
    scalar<T>[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel = src[y][x];
      int site = bayer_site_(pattern, y, x);
      dst[y][x] = site == 0 ? colour_lane_(pixel, 0)
                            : site == 3 ? colour_lane_(pixel, 2) : colour_lane_(pixel, 1);
    }
    push(dst);
  }
}

// Arranges a pixel's own sample and four estimates as its colour. Each estimate is of the colour
// that lies beside the pixel, above and below it, on all four sides, or at its corners.
vector3<T> demosaic_arrange_<T>(int site, T own, T beside, T upright, T sides, T corners) {
  vector3<T> pixel;
  pixel.r = site == 0 ? own : site == 1 ? beside : site == 2 ? upright : corners;
  pixel.g = site == 0 || site == 3 ? sides : own;
  pixel.b = site == 3 ? own : site == 2 ? beside : site == 1 ? upright : corners;
  return pixel;
}

// A sum over 2^shift. Integers round half up.
T demosaic_divide_<T>(T sum, int shift) {
  if (white<T> == 1)
    return sum * (1.0 / (1 << shift));
  else
    return (sum + (1 << (shift - 1))) >> shift;
}

T[][] -> vector3<T>[][] filter DemosaicBilinear_<T>(int pattern) {
  work pop 1 push 1 {
    auto src = mirrored(pop());
    vector3<T>[max(src.height - 2, 1)][max(src.width - 2, 1)] inner;
    forall (y, x : inner) {
      auto row = src[y + 1][x] + src[y + 1][x + 2];
      auto column = src[y][x + 1] + src[y + 2][x + 1];
      auto corners = src[y][x] + src[y][x + 2] + src[y + 2][x] + src[y + 2][x + 2];
      auto colour = demosaic_arrange_(
          bayer_site_(pattern, y + 1, x + 1), src[y + 1][x + 1], demosaic_divide_(row, 1),
          demosaic_divide_(column, 1), demosaic_divide_(row + column, 2),
          demosaic_divide_(corners, 2));
      inner[y][x] = (vector3<T>)colour;
    }
    auto extended = clamped(inner);
    vector3<T>[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = extended[y - 1][x - 1];
    push(dst);
  }
}

// Malvar, He and Cutler's filters, in sixteenths. Mirroring keeps each colour in its place.
T[][] -> vector3<T>[][] filter DemosaicSharp_<T>(int pattern) {
  work pop 1 push 1 {
    auto src = mirrored(pop());
    vector3<T>[src.height][src.width] dst;
    forall (y, x : dst) {
      T own = src[y][x];
      auto row = src[y][x - 1] + src[y][x + 1];
      auto column = src[y - 1][x] + src[y + 1][x];
      auto far_row = src[y][x - 2] + src[y][x + 2];
      auto far_column = src[y - 2][x] + src[y + 2][x];
      auto corners = src[y - 1][x - 1] + src[y - 1][x + 1] + src[y + 1][x - 1] + src[y + 1][x + 1];
      auto colour = demosaic_arrange_(
          bayer_site_(pattern, y, x), own,
          demosaic_divide_(10 * own + 8 * row - 2 * (far_row + corners) + far_column, 4),
          demosaic_divide_(10 * own + 8 * column - 2 * (far_column + corners) + far_row, 4),
          demosaic_divide_(8 * own + 4 * (row + column) - 2 * (far_row + far_column), 4),
          demosaic_divide_(12 * own + 4 * corners - 3 * (far_row + far_column), 4));
      dst[y][x] = saturate<vector3<T>>(colour);
    }
    push(dst);
  }
}

// Makes a colour image of a Bayer sensor's mosaic.
// `pattern` is RGGB, GRBG, GBRG or BGGR: the colours of the top left 2x2 pixels, row by row.
// OpenCV calls RGGB "BayerBG". As there, a missing colour is the mean of its nearest samples, and
// the outermost pixels copy their neighbours. `sharp` corrects each mean by the gradient of the
// pixel's own colour, after Malvar, He and Cutler, which leaves less false colour along edges.
// Example: Mosaic | Demosaic
T[][] -> vector3<T>[][] pipeline Demosaic<T>(int pattern = RGGB, boolean sharp = false) {
  bayer_check_(pattern);
  if (lanes<T> > 1) add Gray;
  if (sharp)
    add DemosaicSharp_(pattern);
  else
    add DemosaicBilinear_(pattern);
}
