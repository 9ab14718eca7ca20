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
// are exact for 8-bit pixels. None but 0 is whole, so they can be rounded down.
uchar canny_direction_<T, S>(S gx, S gy) {
  boolean is_across, is_down;
  if (white<T> == 255) {
    int limit = (abs((int)gx) * 13573) >> 15;
    is_across = abs(gy) <= limit;
    is_down = abs(gy) - 2 * abs(gx) > limit;
  } else {
    float limit = abs(gx) * (13573.0 / 32768);
    is_across = abs(gy) < limit;
    is_down = abs(gy) - 2 * abs(gx) > limit;
  }
  uchar diagonal = (gx < 0) == (gy < 0) ? CANNY_FALLING_ : CANNY_RISING_;
  return is_across ? CANNY_ACROSS_ : is_down ? CANNY_DOWN_ : diagonal;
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
      direction[y][x] = canny_direction_<T, scalar<W>>(gx, gy);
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

// From here on a pixel is a bit, in words that span 32 rows of one column.

// The bits, and those next to them.
uint canny_grown_(uint bits) { return bits | (bits << 1) | (bits >> 1); }

// The runs of bits in `weak` that hold one of `seeds`. A carry takes them one way, and doubling
// steps the other.
uint canny_runs_(uint weak, uint seeds) {
  uint found = seeds | (weak & ~(weak + seeds));
  for (int step = 1; step < 32; step *= 2) {
    found |= weak & (found >> step);
    weak &= weak >> step;
  }
  return found;
}

// Clears the weak pixels that are connected to a `touched` one. A word waits in the queue while it
// has any such, and each turn clears one or more, so the time is linear whatever the edges' shape.
void canny_follow_(uint[][] weak, uint[][] touched) {
  int2[weak.height * weak.width + 1] queue;
  int head = 0, tail = 0;
  for (int band = 0; band < weak.height; band++) {
    for (int x = 0; x < weak.width; x++) {
      queue[tail] = int2(x, band);
      tail += touched[band][x] != 0 ? 1 : 0;
    }
  }
  for (; head != tail; head = head + 1 < queue.length ? head + 1 : 0) {
    int2 p = queue[head];
    uint found = canny_runs_(weak[p.y][p.x], touched[p.y][p.x]);
    weak[p.y][p.x] &= ~found;
    touched[p.y][p.x] = 0;
    for (int j = -1; j <= 1; j++) {
      uint reach = j < 0 ? found << 31 : j > 0 ? found >> 31 : canny_grown_(found);
      int band = p.y + j;
      if (j != 0 && (reach == 0 || band < 0 || band == weak.height)) continue;
      for (int i = -1; i <= 1; i++) {
        if (i == 0 && j == 0) continue;
        int x = clamp(p.x + i, 0, weak.width - 1);
        uint before = touched[band][x], fresh = reach & weak[band][x];
        touched[band][x] = before | fresh;
        queue[tail] = int2(x, band);
        tail += before == 0 && fresh != 0 ? 1 : 0;
        tail = tail < queue.length ? tail : 0;
      }
    }
  }
}

// Keeps the edges, and the weak pixels that lead to one. Copies of the last row, which fill up
// the last words, connect nothing new.
uchar[][] -> S[][] filter CannyHysteresis_<S> {
  work pop 1 push 1 {
    auto kind = clamped(pop());
    uint[(kind.height + 31) / 32][kind.width] ridges, edges, weak, touched;
    forall (band, x : ridges) {
      uint ridge_word, edge_word;
      for (int byte = 0; byte < 4; byte++) {
        uchar ridge_bits, edge_bits;
        for (int j = 0; j < 8; j++) {
          uchar here = kind[32 * band + 8 * byte + j][x];
          ridge_bits |= here == CANNY_NONE_ ? 0 : (uchar)(1 << j);
          edge_bits |= here == CANNY_EDGE_ ? (uchar)(1 << j) : 0;
        }
        ridge_word |= (uint)ridge_bits << (8 * byte);
        edge_word |= (uint)edge_bits << (8 * byte);
      }
      ridges[band][x] = ridge_word;
      edges[band][x] = edge_word;
    }

    auto near = padded(edges, 0);
    forall (band, x : weak) {
      uint reach;
      for (int i = -1; i <= 1; i++)
        reach |= (near[band - 1][x + i] >> 31) | canny_grown_(near[band][x + i]) |
                 (near[band + 1][x + i] << 31);
      weak[band][x] = ridges[band][x] & ~edges[band][x];
      touched[band][x] = weak[band][x] & reach;
    }
    canny_follow_(weak, touched);

    // Bytes are a quarter of the work of words to take apart.
    uchar[4 * weak.height][weak.width] kept;
    forall (row, x : kept)
      kept[row][x] = (uchar)((ridges[row / 4][x] & ~weak[row / 4][x]) >> (row % 4 * 8));
    S[kind.height][kind.width] dst;
    forall (y, x : dst) dst[y][x] = (kept[y / 8][x] & (uchar)(1 << (y % 8))) != 0 ? white<S> : 0;
    push(dst);
  }
}
