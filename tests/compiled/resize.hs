// Scaling by an option, up and down: nearest in integers, and bilinear in floats.
// input: uchar3 image
// output: pam
// arguments: --percent 37
// arguments: --percent 170

uchar3[][] -> uchar3[][] filter Nearest(int percent) {
  work pop 1 push 1 {
    auto src = pop();
    int height = max(1, src.height * percent / 100);
    int width = max(1, src.width * percent / 100);
    uchar3[height][width] dst;
    forall (y, x : dst) dst[y][x] = src[y * src.height / height][x * src.width / width];
    push(dst);
  }
}

uchar3[][] -> uchar3[][] filter Bilinear(float scale) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar3[(int)ceil(src.height * scale)][(int)ceil(src.width * scale)] dst;
    forall (y, x : dst) {
      float v = (y + 0.5) / scale - 0.5;
      float u = (x + 0.5) / scale - 0.5;
      int top = (int)floor(v);
      int left = (int)floor(u);
      float part = u - left;
      float3 above = src[top][left] + part * (src[top][left + 1] - src[top][left]);
      float3 below = src[top + 1][left] + part * (src[top + 1][left + 1] - src[top + 1][left]);
      dst[y][x] = saturate<uchar3>(above + (v - top) * (below - above));
    }
    push(dst);
  }
}

uchar3[][] -> uchar3[][] splitjoin Resize(int percent = 50) {
  split duplicate;
  add Nearest(percent);
  add Bilinear(percent / 100.0);
  join roundrobin;
}
