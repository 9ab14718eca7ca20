// Scalar state fed by a reduction, and per-pixel state that a later stencil reads.
// input: uchar video
// output: pam

uchar[][] -> uchar[][] stateful filter AutoExposure {
  float gain = 1;

  work pop 1 push 1 {
    auto src = pop();
    uchar[src.height][src.width] dst;
    int total = 1;
    forall (y, x : dst) {
      uchar value = saturate<uchar>(gain * src[y][x]);
      dst[y][x] = value;
      total += value;
    }
    gain = clamp(gain * sqrt(100.0 * src.width * src.height / total), 0.1, 8);
    push(dst);
  }
}

uchar[][] -> uchar[][] stateful filter PeakHold {
  uchar[][] peak;

  prework pop 1 push 1 {
    peak = pop();
    push(peak);
  }

  work pop 1 push 1 {
    auto src = pop();
    forall (y, x : peak) peak[y][x] = max(saturate<uchar>(peak[y][x] - 9), src[y][x]);
    push(peak);
  }
}

uchar[][] -> uchar[][] filter Vertical {
  work pop 1 push 1 {
    auto src = mirrored(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(src[y - 2][x] + src[y][x] - src[y + 2][x]);
    push(dst);
  }
}

uchar[][] -> uchar[][] pipeline Exposure {
  add AutoExposure;
  add PeakHold;
  add Vertical;
}
