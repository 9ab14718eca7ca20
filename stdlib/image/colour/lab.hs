// Between sRGB and CIE L*a*b*, under the illuminant D65.

// sRGB's transfer function and its inverse, from 0 to 1.
V lab_to_linear_<V>(V coded) {
  return coded > 0.04045 ? exp2(2.4 * log2((coded + 0.055) * (1 / 1.055))) : coded * (1 / 12.92);
}

V lab_from_linear_<V>(V light) {
  return light > 0.0031308 ? 1.055 * exp2(log2(light) * (1 / 2.4)) - 0.055 : 12.92 * light;
}

// CIE's cube root, which is straight near black, and its inverse.
V lab_compress_<V>(V t) { return t > 0.008856 ? cbrt(t) : 7.787 * t + 16 / 116.0; }

V lab_expand_<V>(V f) { return f > 0.206893 ? f * f * f : (f - 16 / 116.0) * (1 / 7.787); }

// The matrices between linear RGB and XYZ, a column at a time. White is 1 in both.
float3 lab_xyz_of_(float3 rgb) {
  float3 d65 = float3(0.950456, 1, 1.088754);
  return rgb.r * (float3(0.412453, 0.212671, 0.019334) / d65) +
         (rgb.g * (float3(0.357580, 0.715160, 0.119193) / d65)) +
         rgb.b * (float3(0.180423, 0.072169, 0.950227) / d65);
}

float3 lab_rgb_of_(float3 xyz) {
  return xyz.x * (float3(3.240479, -0.969256, 0.055648) * 0.950456) +
         (xyz.y * float3(-1.537150, 1.875991, -0.204043)) +
         xyz.z * (float3(-0.498535, 0.041556, 1.057311) * 1.088754);
}

// A sample is L*, a* or b* times the scale, plus the offset.
float3 lab_scale_<T>() {
  return white<T> == 1 ? float3(1, 1, 1) : float3(2.55, 1, 1) * (white<T> / 255);
}

float3 lab_offset_<T>() { return float3(0, 128, 128) * (white<T> == 1 ? 0 : white<T> / 255); }

// OpenCV's arithmetic for 8 bits: light has 3 more bits, the matrix 12 of fraction, the root 15.
T[][] -> T[][] filter LabOfBytes_<T> {
  int[256] linear;
  int[2048] root;
  int3 red = saturate<int3>(4096 * lab_xyz_of_(float3(1, 0, 0)));
  int3 green = saturate<int3>(4096 * lab_xyz_of_(float3(0, 1, 0)));
  int3 blue = saturate<int3>(4096 * lab_xyz_of_(float3(0, 0, 1)));

  init {
    // Some entries are nearly ties, which fall OpenCV's way if correctly rounded to float first.
    for (int v = 0; v < 256; v++)
      linear[v] = saturate<int>((float)(2040 * lab_to_linear_((double)v / 255)));
    for (int v = 0; v < 2048; v++)
      root[v] = saturate<int>((float)(32768 * lab_compress_((double)v / 2040)));
  }

  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      T pixel = src[y][x];
      int3 sum = red * linear[pixel.r] + green * linear[pixel.g] + blue * linear[pixel.b];
      int3 xyz = clamp((sum + 2048) >> 12, 0, 2047);
      int3 f = int3(root[xyz.x], root[xyz.y], root[xyz.z]);
      int3 lab = int3(296 * f.y - 1336934, 500 * (f.x - f.y), 200 * (f.y - f.z));
      dst[y][x] = colour_with_triple_(pixel, ((lab + 16384) >> 15) + int3(0, 128, 128));
    }
    push(dst);
  }
}

T[][] -> T[][] filter LabOfDeep_<T> {
  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      float3 rgb = clamp(colour_triple_(src[y][x]) * (1.0 / white<T>), 0, 1);
      float3 f = lab_compress_(lab_xyz_of_(lab_to_linear_(rgb)));
      float3 lab = float3(116 * f.y - 16, 500 * (f.x - f.y), 200 * (f.y - f.z));
      dst[y][x] = colour_with_triple_(src[y][x], lab * lab_scale_<T>() + lab_offset_<T>());
    }
    push(dst);
  }
}

// Turns sRGB into CIE L*a*b*, under the illuminant D65. Alpha stays as it is.
// Floats hold L* from 0 to 100, and a* and b* about 0. As in OpenCV, 8 bits hold 2.55 L*,
// a* + 128 and b* + 128. 16 bits hold 257 times those.
// Example: RgbToLab | Channel(1) | Normalize
T[][] -> T[][] pipeline RgbToLab<T> {
  assert(lanes<T> >= 3, "Lab needs a colour image; Convert makes one of grey");
  if (white<T> == 255 && lanes<T> >= 3)
    add LabOfBytes_;
  else
    add LabOfDeep_;
}

// Turns CIE L*a*b* into sRGB, clamping the colours that it lacks. Alpha stays as it is.
// The ranges are those of RgbToLab.
// Example: RgbToLab | Gamma(1.1) | LabToRgb
T[][] -> T[][] filter LabToRgb<T> {
  init { assert(lanes<T> >= 3, "Lab needs a colour image; Convert makes one of grey"); }

  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      float3 lab = (colour_triple_(src[y][x]) - lab_offset_<T>()) * (1 / lab_scale_<T>());
      float3 f = (lab.x + 16) / 116 + float3(lab.y * 0.002, 0, lab.z * -0.005);
      float3 rgb = lab_from_linear_(clamp(lab_rgb_of_(lab_expand_(f)), 0, 1));
      dst[y][x] = colour_with_triple_(src[y][x], rgb * white<T>);
    }
    push(dst);
  }
}
