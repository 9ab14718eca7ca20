// To HSV and back, with the branches of the textbook.
// input: uchar3 image
// output: pfm
// arguments: --degrees 75

uchar3[][] -> float3[][] filter ToHsv {
  work pop 1 push 1 {
    auto src = pop();
    float3[src.height][src.width] dst;
    forall (y, x : dst) {
      float3 c = src[y][x] / 255.0;
      float high = max(c.r, max(c.g, c.b));
      float range = high - min(c.r, min(c.g, c.b));
      float hue;
      if (range == 0) hue = 0;
      else if (high == c.r) hue = (c.g - c.b) / range;
      else if (high == c.g) hue = 2 + (c.b - c.r) / range;
      else hue = 4 + (c.r - c.g) / range;
      dst[y][x] = float3(60 * hue, high > 0 ? range / high : 0, high);
    }
    push(dst);
  }
}

float3[][] -> float3[][] filter Turn(float degrees) {
  work pop 1 push 1 {
    auto image = pop();
    forall (y, x : image) {
      image[y][x].x += degrees;
      while (image[y][x].x >= 360) image[y][x].x -= 360;
      while (image[y][x].x < 0) image[y][x].x += 360;
    }
    push(image);
  }
}

float3 to_rgb(float3 hsv) {
  int sector = (int)(hsv.x / 60);
  float part = hsv.x / 60 - sector;
  float v = hsv.z;
  float p = v * (1 - hsv.y);
  float q = v * (1 - hsv.y * part);
  float t = v * (1 - hsv.y * (1 - part));
  if (sector == 0) return float3(v, t, p);
  if (sector == 1) return float3(q, v, p);
  if (sector == 2) return float3(p, v, t);
  if (sector == 3) return float3(p, q, v);
  if (sector == 4) return float3(t, p, v);
  return float3(v, p, q);
}

float3[][] -> float3[][] filter ToRgb {
  work pop 1 push 1 {
    auto src = pop();
    float3[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = to_rgb(src[y][x]);
    push(dst);
  }
}

uchar3[][] -> float3[][] pipeline Hue(float degrees = 0) {
  add ToHsv;
  add Turn(degrees);
  add ToRgb;
}
