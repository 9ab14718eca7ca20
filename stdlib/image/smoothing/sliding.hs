// The sum, least or greatest of a square window, at a cost that hardly depends on its radius.
// Nothing is subtracted, so a sample affects only the windows that hold it.

import "planes.hs";

static {
  int SLIDING_SUM_ = 0;
  int SLIDING_MIN_ = 1;
  int SLIDING_MAX_ = 2;
  int SLIDING_WIDEST_DIRECT_ = 31;
}

// The result for the window around each pixel of `image`, as planes of S.
S[][] sliding_window_<S, T>(int operation, T[][] image, int radius) {
  auto columns = sliding_down_<S, scalar<T>>(operation, planes_of_(image), lanes<T>, radius);
  return sliding_across_(operation, columns, radius);
}

T[][] sliding_extremes_<T>(int operation, T[][] image, int radius) {
  if (white<T> > 1 && radius <= SLIDING_WIDEST_DIRECT_)
    return sliding_by_definition_(operation, image, clamp(radius, 0, SLIDING_WIDEST_DIRECT_));
  else if (white<T> == 1 && radius == 1)
    return sliding_nine_<T, T>(operation, image);
  else
    return planes_merged_<T>(sliding_window_<scalar<T>, T>(operation, image, radius));
}

// The compiler shares the work of such loops on integers, and fuses them with their neighbours.
T[][] sliding_by_definition_<T>(int operation, T[][] image, int radius) {
  auto src = clamped(image);
  T[src.height][src.width] dst;
  forall (y, x : dst) {
    T run = src[y][x];
    for (int j = -radius; j <= radius; j++)
      for (int i = -radius; i <= radius; i++)
        run = sliding_join_(operation, run, src[y + j][x + i]);
    dst[y][x] = run;
  }
  return dst;
}

// A window of 3 by 3 floats is soonest read whole.
S[][] sliding_nine_<S, T>(int operation, T[][] image) {
  auto src = clamped(image);
  S[src.height][src.width] dst;
  forall (y, x : dst) {
    S run = src[y][x];
    for (int j = -1; j <= 1; j++)
      for (int i = -1; i <= 1; i++)
        if (i != 0 || j != 0) run = sliding_join_<S>(operation, run, src[y + j][x + i]);
    dst[y][x] = run;
  }
  return dst;
}

S sliding_join_<S>(int operation, S a, S b) {
  return operation == SLIDING_SUM_ ? (S)(a + b) : operation == SLIDING_MIN_ ? min(a, b) : max(a, b);
}

// A window that passes both ends of its line gains only copies of those ends as it grows.
S sliding_grown_<S>(int operation, S result, int growth, S first, S last) {
  return operation == SLIDING_SUM_ && growth > 0 ? (S)(result + growth * (first + last)) : result;
}

// After van Herk, and Gil and Werman. The windows of a block of 2 radius + 1 rows share one row, so
// each is a run up from that row joined with a run down from it. `planes` holds `count` of them.
S[][] sliding_down_<S, P>(int operation, P[][] planes, int count, int radius) {
  int height = planes.height / count;
  int reach = min(radius, height);
  int side = 2 * reach + 1;
  S[planes.height][planes.width] dst;
  forall (block : (height + side - 1) / side, x : planes.width) {
    int top = block * side;
    for (int c = 0; c < count; c++) {
      S first = planes[c][x];
      S last = planes[(height - 1) * count + c][x];
      S shared = planes[min(top + reach, height - 1) * count + c][x];
      S up = sliding_grown_(operation, shared, radius - reach, first, last);
      for (int j = side - 1; j >= 0; j--) {
        if (top + j < height) dst[(top + j) * count + c][x] = up;
        S above = planes[clamp(top + j - reach - 1, 0, height - 1) * count + c][x];
        up = sliding_join_(operation, up, above);
      }

      S down = operation == SLIDING_SUM_ ? 0 : shared;
      for (int j = 1; j < side; j++) {
        if (top + j >= height) break;
        S below = planes[min(top + j + reach, height - 1) * count + c][x];
        down = sliding_join_(operation, down, below);
        int row = (top + j) * count + c;
        dst[row][x] = sliding_join_(operation, dst[row][x], down);
      }
    }
  }
  return dst;
}

// A result that ran along a row would use one vector lane. Here runs grow fourfold at each pass.
S[][] sliding_across_<S>(int operation, S[][] planes, int radius) {
  int reach = min(radius, planes.width);
  int side = 2 * reach + 1;
  auto edged = clamped(planes);
  S[planes.height][planes.width + 2 * reach] src;
  forall (y, x : src) src[y][x] = edged[y][x - reach];

  int seed = max(side / 64, 1);
  S[src.height][src.width - seed + 1] seeds;
  forall (y, x : seeds) seeds[y][x] = sliding_run_(operation, src[y][x], src, y, x + 1, seed - 1);
  auto sixteenths = sliding_widen_(operation, src, seeds, side / 16);
  auto quarters = sliding_widen_(operation, src, sixteenths, side / 4);
  auto whole = sliding_widen_(operation, src, quarters, side);

  S[planes.height][planes.width] dst;
  forall (y, x : dst) {
    S last = src[y][src.width - 1];
    dst[y][x] = sliding_grown_(operation, whole[y][x], radius - reach, src[y][0], last);
  }
  return dst;
}

// The result for each run of `length` samples, from those for runs of length / 4.
S[][] sliding_widen_<S>(int operation, S[][] src, S[][] quarters, int length) {
  int step = length / 4;
  int done = max(4 * step, 1);
  S[src.height][src.width - max(length - 1, 0)] dst;
  forall (y, x : dst) {
    S run = step == 0 ? src[y][x] : quarters[y][x];
    if (step > 0)
      for (int k = 1; k < 4; k++) run = sliding_join_(operation, run, quarters[y][x + k * step]);
    dst[y][x] = sliding_run_(operation, run, src, y, x + done, length - done);
  }
  return dst;
}

// Extends `run` over `length` samples of row `y`, from `x` on.
S sliding_run_<S>(int operation, S run, S[][] src, int y, int x, int length) {
  for (int k = 0; k < length; k++) run = sliding_join_(operation, run, src[y][x + k]);
  return run;
}
