// A camera's pipeline: a Bayer sensor's raw mosaic in, an sRGB photograph out.
//   hsc run camera.hs --black 4096 --red_gain 2.1 --blue_gain 1.4 raw.pgm photo.png

import image;

// Clamps each pixel to within `margin` of the range of its eight neighbours of the same colour,
// which removes hot and dead ones.
ushort[][] -> ushort[][] filter RepairPixels(int margin) {
  init { assert(margin >= 0 && margin <= 65535, "margin must be from 0 to 65535"); }

  work pop 1 push 1 {
    auto src = pop();
    auto for_least = padded(src, 65535);
    auto for_greatest = padded(src, 0);
    ushort[src.height][src.width] dst;
    forall (y, x : dst) {
      ushort least = 65535, greatest = 0;
      for (int j = -1; j <= 1; j++) {
        for (int i = -1; i <= 1; i++) {
          if (i != 0 || j != 0) {
            least = min(least, for_least[y + 2 * j][x + 2 * i]);
            greatest = max(greatest, for_greatest[y + 2 * j][x + 2 * i]);
          }
        }
      }
      boolean has_neighbours = least <= greatest;
      int repaired = clamp(src[y][x], least - margin, greatest + margin);
      dst[y][x] = has_neighbours ? (ushort)repaired : src[y][x];
    }
    push(dst);
  }
}

// Takes off the black level, and scales each colour so that grey things come out grey. All three
// clip at one level, which keeps burnt highlights white.
ushort[][] -> ushort[][] filter Balance(int pattern, int black, int full, float red_gain,
                                        float blue_gain) {
  init {
    assert(0 <= black && black < full && full <= 65535, "levels need 0 <= black < full <= 65535");
    assert(red_gain > 0 && blue_gain > 0, "gains must be positive");
  }

  work pop 1 push 1 {
    auto src = pop();
    float scale = 65535.0 / (full - black);
    ushort[src.height][src.width] dst;
    forall (y, x : dst) {
      int site = (2 * (y & 1) + (x & 1)) ^ pattern;
      float gain = site == 0 ? red_gain : site == 3 ? blue_gain : 1;
      dst[y][x] = saturate<ushort>((src[y][x] - black) * (gain * scale));
    }
    push(dst);
  }
}

// Mixes the sensor's colours into those of sRGB. Each argument is a column of the matrix.
ushort3[][] -> ushort3[][] filter ColourMatrix(float3 red, float3 green, float3 blue) {
  work pop 1 push 1 {
    auto src = pop();
    ushort3[src.height][src.width] dst;
    forall (y, x : dst) {
      auto pixel = src[y][x];
      dst[y][x] = saturate<ushort3>(red * pixel.r + green * pixel.g + blue * pixel.b);
    }
    push(dst);
  }
}

// Codes linear light as sRGB. `contrast`, from 0 to 1, blends in an S-shaped curve.
ushort3[][] -> uchar3[][] filter ToneCurve(float contrast) {
  uchar[65536] curve;

  init {
    assert(contrast >= 0 && contrast <= 1, "contrast must be from 0 to 1");
    for (int v = 0; v < 65536; v++) {
      float light = v / 65535.0;
      float coded = light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : 12.92 * light;
      float steep = coded * coded * (3 - 2 * coded);
      curve[v] = saturate<uchar>(255 * (coded + contrast * (steep - coded)));
    }
  }

  work pop 1 push 1 {
    auto src = pop();
    uchar3[src.height][src.width] dst;
    forall (y, x : dst)
      dst[y][x] = uchar3(curve[src[y][x].r], curve[src[y][x].g], curve[src[y][x].b]);
    push(dst);
  }
}

// `pattern` is 0 for RGGB, 1 for GRBG, 2 for GBRG or 3 for BGGR. `black`, `full` and `margin` are
// 16-bit levels: of no light, of a saturated pixel, and by which a sound one may stand out.
// `rg` is the share of the sensor's green in red, and so on; each row of the matrix sums to 1.
ushort[][] -> uchar3[][] pipeline Camera(int pattern = RGGB, int black = 4096, int full = 65535,
                                         int margin = 4096, float red_gain = 2,
                                         float blue_gain = 1.5, float rg = -0.5, float rb = -0.1,
                                         float gr = -0.2, float gb = -0.3, float br = 0,
                                         float bg = -0.5, float contrast = 0) {
  add RepairPixels(margin);
  add Balance(pattern, black, full, red_gain, blue_gain);
  add Demosaic(pattern, sharp = true);
  add ColourMatrix(float3(1 - rg - rb, gr, br), float3(rg, 1 - gr - gb, bg),
                   float3(rb, gb, 1 - br - bg));
  add ToneCurve(contrast);
}
