import "gradient.hs";

// Finds thin, connected edges, and draws them white on black in one lane. An edge runs along a
// ridge of the Sobel gradient |gx| + |gy| that stays above `low` and somewhere exceeds `high`,
// however far away. Neither is negative, and they may come in either order. A colour pixel takes
// the gradient of its steepest lane. It does not smooth, so a noisy picture needs Gaussian first.
// On 8-bit pictures it equals OpenCV's Canny.
// Example: Gray | Gaussian(1.5) | Canny(50, 150)
T[][] -> scalar<T>[][] pipeline Canny<T>(float low = white<T> * 50.0 / 255,
                                         float high = white<T> * 150.0 / 255) {
  assert(low >= 0 && high >= 0, "low and high must not be negative");
  if (white<T> == 1)
    add CannyRidges_<T, floats<T>>(min(low, high), max(low, high));
  else
    add CannyRidges_<T, ints<T>>(min(low, high), max(low, high));
  add CannyHysteresis_<scalar<T>>;
}

static {
  // What a pixel is.
  uchar CANNY_NONE_ = 0;
  uchar CANNY_WEAK_ = 1;
  uchar CANNY_EDGE_ = 2;

  // Which way its gradient points.
  uchar CANNY_ACROSS_ = 0;
  uchar CANNY_DOWN_ = 1;
  uchar CANNY_FALLING_ = 2;
  uchar CANNY_RISING_ = 3;
}

// The sectors meet at 22.5 degrees from each axis. Its tangent has 15 bits, so that the products
// are exact for 8-bit pixels.
uchar canny_direction_<S>(S gx, S gy) {
  float limit = abs(gx) * (13573.0 / 32768);
  uchar diagonal = (gx < 0) == (gy < 0) ? CANNY_FALLING_ : CANNY_RISING_;
  return abs(gy) < limit ? CANNY_ACROSS_ : abs(gy) - 2 * abs(gx) > limit ? CANNY_DOWN_ : diagonal;
}

S canny_pick_<S>(uchar direction, S across, S down, S falling, S rising) {
  S straight = direction == CANNY_ACROSS_ ? across : down;
  S diagonal = direction == CANNY_FALLING_ ? falling : rising;
  return direction <= CANNY_DOWN_ ? straight : diagonal;
}

// Marks the pixels whose gradient is greatest along its own direction. `W` holds a derivative.
T[][] -> uchar[][] filter CannyRidges_<T, W>(float low, float high) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    scalar<W>[src.height][src.width] length;
    uchar[src.height][src.width] direction;
    forall (y, x : length) {
      W across = gradient_across_<W, T>(src, y, x, 1, 2);
      W down = gradient_down_<W, T>(src, y, x, 1, 2);
      scalar<W> gx, gy;
      if (lanes<T> == 1) {
        gx = across;
        gy = down;
      } else {
        for (int k = 0; k < lanes<T>; k++) {
          boolean is_steeper = abs(across[k]) + abs(down[k]) > abs(gx) + abs(gy);
          gx = is_steeper ? across[k] : gx;
          gy = is_steeper ? down[k] : gy;
        }
      }
      length[y][x] = abs(gx) + abs(gy);
      direction[y][x] = canny_direction_(gx, gy);
    }

    auto m = padded(length, 0);
    uchar[src.height][src.width] kind;
    forall (y, x : kind) {
      auto here = m[y][x];
      auto way = direction[y][x];
      auto before = canny_pick_(way, m[y][x - 1], m[y - 1][x], m[y - 1][x - 1], m[y - 1][x + 1]);
      auto after = canny_pick_(way, m[y][x + 1], m[y + 1][x], m[y + 1][x + 1], m[y + 1][x - 1]);
      // Of two equal pixels along an axis, the first is the ridge.
      boolean is_ridge = here > before && (here > after || (here == after && way <= CANNY_DOWN_));
      uchar strength = here > (scalar<W>)high ? CANNY_EDGE_ : CANNY_WEAK_;
      kind[y][x] = is_ridge && here > (scalar<W>)low ? strength : CANNY_NONE_;
    }
    push(kind);
  }
}

// Turns the weak pixel (y, x), and all that are connected to it, into edges. Each goes on the stack
// once, so the time follows the length of the edge and not its shape.
void canny_follow_(uchar[][] kind, int2[] stack, int y, int x) {
  kind[y][x] = CANNY_EDGE_;
  stack[0] = int2(x, y);
  for (int depth = 1; depth > 0;) {
    depth--;
    int2 p = stack[depth];
    for (int j = max(p.y - 1, 0); j < min(p.y + 2, kind.height); j++) {
      for (int i = max(p.x - 1, 0); i < min(p.x + 2, kind.width); i++) {
        if (kind[j][i] != CANNY_WEAK_) continue;
        kind[j][i] = CANNY_EDGE_;
        stack[depth] = int2(i, j);
        depth++;
      }
    }
  }
}

// Keeps the edges, and the weak pixels that lead to one. Following them is serial, so the places
// to start from are found in parallel first: a bit for each, in words that span 32 rows.
uchar[][] -> S[][] filter CannyHysteresis_<S> {
  work pop 1 push 1 {
    auto kind = pop();
    auto near = clamped(kind);
    uint[(kind.height + 31) / 32][kind.width] starts;
    int weak_count = 0;
    forall (band, x : starts) {
      uint word = 0;
      int count = 0;
      for (int y = 32 * band; y < min(32 * band + 32, kind.height); y++) {
        uchar best = CANNY_NONE_;
        for (int j = -1; j <= 1; j++)
          for (int i = -1; i <= 1; i++) best = max(best, near[y + j][x + i]);
        boolean is_weak = near[y][x] == CANNY_WEAK_;
        word |= (is_weak && best == CANNY_EDGE_ ? (uint)1 : 0) << (y % 32);
        count += is_weak ? 1 : 0;
      }
      starts[band][x] = word;
      weak_count += count;
    }

    int2[weak_count] stack;
    for (int band = 0; band < starts.height; band++) {
      for (int x = 0; x < starts.width; x++) {
        int y = 32 * band;
        for (uint word = starts[band][x]; word != 0; word = word >> 1) {
          if ((word & 1) != 0 && kind[y][x] == CANNY_WEAK_) canny_follow_(kind, stack, y, x);
          y++;
        }
      }
    }

    S[kind.height][kind.width] dst;
    forall (y, x : dst) dst[y][x] = kind[y][x] == CANNY_EDGE_ ? white<S> : 0;
    push(dst);
  }
}
