// Two interfaces, one with a variant for the CPU and one with a variant for a GPU.

uchar[][] -> uchar[][] filter Mean(int radius = 2) {
  init { assert(radius >= 0, "radius must not be negative"); }

  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int sum = 0;
      for (int i = -radius; i <= radius; i++) sum += src[y][x + i];
      dst[y][x] = (uchar)(sum / (2 * radius + 1));
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] filter MeanSliding(int radius) implements Mean on cpu {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y : dst.height) {
      int sum = 0;
      for (int i = -radius - 1; i < radius; i++) sum += src[y][i];
      for (int x = 0; x < dst.width; x++) {
        sum += src[y][x + radius] - src[y][x - radius - 1];
        dst[y][x] = (uchar)(sum / (2 * radius + 1));
      }
    }
    push(dst);
  }
}

T[][] -> T[][] filter Mirror<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = src[y][src.width - 1 - x];
    push(dst);
  }
}

T[][] -> T[][] filter MirrorScattering<T> implements Mirror on gpu {
  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) dst[y][src.width - 1 - x] = src[y][x];
    push(dst);
  }
}

uchar[][] -> uchar[][] pipeline Smooth(int radius = 2) {
  add Mean(radius);
  add Mirror();
}
