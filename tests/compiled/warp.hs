// Reads at float coordinates: a rotation, a swirl, and a displacement by the image itself.
// input: uchar image
// output: pam
// arguments: --angle 0.6

float sample(uchar[][] image, float u, float v) {
  int x = (int)floor(u);
  int y = (int)floor(v);
  if (x < 0 || y < 0 || x + 1 >= image.width || y + 1 >= image.height) return 0;
  float above = image[y][x] * (x + 1 - u) + image[y][x + 1] * (u - x);
  float below = image[y + 1][x] * (x + 1 - u) + image[y + 1][x + 1] * (u - x);
  return above + (v - y) * (below - above);
}

uchar[][] -> uchar[][] filter Rotate(float angle) {
  work pop 1 push 1 {
    auto src = pop();
    float c = cos(angle);
    float s = sin(angle);
    float2 centre = float2(src.width, src.height) / 2;
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      float2 p = float2(x, y) - centre;
      dst[y][x] = saturate<uchar>(
          sample(src, centre.x + c * p.x - s * p.y, centre.y + s * p.x + c * p.y));
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Swirl(float strength) {
  work pop 1 push 1 {
    auto src = mirrored(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      float dx = x - src.width / 2;
      float dy = y - src.height / 2;
      float radius = sqrt(dx * dx + dy * dy);
      float turn = atan2(dy, dx) + strength * radius / 10;
      dst[y][x] = src[(int)round(radius * sin(turn))][(int)round(radius * cos(turn))];
    }
    push(dst);
  }
}

uchar[][] -> uchar[][] filter Displace {
  work pop 1 push 1 {
    auto src = wrapped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = src[y + src[y][x] / 16 - 8][x - src[y][x + 1]];
    push(dst);
  }
}

uchar[][] -> uchar[][] splitjoin Warps(float angle = 0) {
  split duplicate;
  add Rotate(angle);
  add Swirl(angle);
  add Displace;
  join roundrobin;
}
