// Planes of different sizes in one forall, and planes updated inside their struct.
// input: yuv video
// output: pam

yuv -> yuv filter KeyAndFade {
  work pop 1 push 1 {
    auto frame = pop();
    forall (y, x : frame.y)
      if (frame.u[y / 2][x / 2] < 110 && frame.v[y / 2][x / 2] < 140) frame.y[y][x] /= 2;

    auto luma = clamped(frame.y);
    forall (y, x : frame.u) {
      int light = (luma[2 * y][2 * x] + luma[2 * y + 1][2 * x + 1]) / 2;
      uchar u = frame.u[y][x];
      frame.u[y][x] = (uchar)(128 + (frame.v[y][x] - 128) * light / 255);
      frame.v[y][x] = u;
    }
    push(frame);
  }
}

yuv -> uchar3[][] filter ToRgb {
  work pop 1 push 1 {
    auto frame = pop();
    uchar3[frame.y.height][frame.y.width] dst;
    forall (y, x : dst) {
      int c = 298 * (frame.y[y][x] - 16) + 128;
      int d = frame.u[y >> 1][x >> 1] - 128;
      int e = frame.v[y >> 1][x >> 1] - 128;
      dst[y][x] = saturate<uchar3>(int3(c + 409 * e, c - 100 * d - 208 * e, c + 516 * d) >> 8);
    }
    push(dst);
  }
}

yuv -> uchar3[][] pipeline Chroma {
  add KeyAndFade;
  add ToRgb;
}
