// Each leaves something else on a device.

// Two launches with a wait between them, a table, a shared reduction, and a check that may fault.
uchar[][] -> uchar[][] filter Levels {
  uchar[256] curve;
  init { for (int i = 0; i < 256; i++) curve[i] = (uchar)(i * i * 7 >> 3); }
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] bent;
    int[16] bins;
    forall (y, x : bent) bent[y][x] = curve[src[y - 1][x] / 2 + src[y + 1][x] / 2];
    forall (y, x : bent) bins[bent[y][x] >> 4] += 1;
    int most = 0;
    for (int k = 0; k < 16; k++) most = bins[k] > bins[most] ? k : most;
    uchar[src.height][src.width] dst;
    forall (y, x : dst)
      if (x > 2) dst[y][x] = (uchar)(bent[y][x] + most + bent[min(y + bent[y][x] % 3, bent.height - 1)][x]);
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Invert {
  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(255 - src[y][x] + y);
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Three {
  work pop 1 peek 3 push 1 {
    auto a = peek(0), b = peek(1), c = peek(2);
    uchar[a.height][a.width] dst = b;
    forall (y, x : dst) if (x % 3 == 0) dst[y][x] = (uchar)(a[y][x] + c[y][x]);
    push(dst);
    pop();
  }
}

// Results of earlier frames wait on the device.
uchar[][] -> uchar[][] pipeline Window {
  add Invert();
  add Three();
}

uchar -> uchar filter Sum(int taps) {
  work pop 1 peek taps push 1 {
    int sum = 0;
    for (int k = 0; k < taps; k++) sum += (k + 1) * peek(k);
    push((uchar)(sum >> 2));
    pop();
  }
}

uchar -> uchar filter Running {
  int total;
  work pop 1 push 1 {
    total += pop();
    push((uchar)total);
  }
}

// Its state is on the host.
uchar -> uchar pipeline Signal {
  add Sum(9);
  add Sum(5);
  add Running();
  add Sum(3);
}

// Its state is on the device.
uchar[][] -> uchar[][] filter Trail {
  int[][] totals;
  work pop 1 push 1 {
    auto src = pop();
    if (totals.height == 0) {
      int[src.height][src.width] zeros;
      totals = zeros;
    }
    forall (y, x : totals) totals[y][x] = totals[y][x] * 3 + src[y][x];
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(totals[y][x] >> 5);
    push(dst);
  }
}

// Its result takes the place of its input.
uchar[][] -> uchar[][] filter InPlace {
  work pop 1 push 1 {
    auto image = pop();
    forall (y, x : image) image[y][x] = (uchar)(image[y][x] * 3 + x);
    push(image);
  }
}
