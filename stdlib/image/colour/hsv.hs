// Between RGB and hue, saturation and value.

int hsv_usual_turn_<T>() { return white<T> == 255 ? 180 : white<T> == 1 ? 360 : 65536; }

void hsv_check_<T>(int turn) {
  assert(lanes<T> >= 3, "HSV needs a colour image; Convert makes one of grey");
  assert(turn >= 1, "turn must be at least 1");
  assert(white<T> == 1 || turn - 1 <= white<T>,
         "turn must be at most 256 for 8 bits, 65536 for 16");
}

// The hue in sixths of a turn, from -1 to 5, times the chroma.
V hsv_sixths_<V>(V red, V green, V blue, V value, V chroma) {
  return value == red     ? green - blue
         : value == green ? blue - red + 2 * chroma
                          : red - green + 4 * chroma;
}

// OpenCV's arithmetic for 8 bits, which multiplies by reciprocals with 12 bits of fraction.
int3 hsv_of_bytes_(int3 rgb, int turn) {
  int value = max(rgb.r, max(rgb.g, rgb.b));
  int chroma = value - min(rgb.r, min(rgb.g, rgb.b));
  int per_value = saturate<int>(255 * 4096.0 / max(value, 1));
  int per_chroma = saturate<int>(turn * 4096.0 / (6 * max(chroma, 1)));
  int hue = (hsv_sixths_(rgb.r, rgb.g, rgb.b, value, chroma) * per_chroma + 2048) >> 12;
  return int3(hue < 0 ? hue + turn : hue, (chroma * per_value + 2048) >> 12, value);
}

float3 hsv_of_<T>(float3 rgb, int turn) {
  float value = max(rgb.r, max(rgb.g, rgb.b));
  float chroma = value - min(rgb.r, min(rgb.g, rgb.b));
  float sixths = chroma > 0 ? hsv_sixths_(rgb.r, rgb.g, rgb.b, value, chroma) / chroma : 0;
  float hue = sixths * (turn / 6.0);
  if (white<T> > 1) hue = rint(hue);
  return float3(hue < 0 ? hue + turn : hue, value != 0 ? chroma / abs(value) * white<T> : 0, value);
}

// Turns RGB into hue, saturation and value, in that order. Alpha stays as it is.
// Saturation and value run from 0 to white. Hue runs from 0, red, to `turn`, which is red again.
// As in OpenCV that is 180 for 8 bits and 360 for floats; for 16 bits it is 65536.
// Example: RgbToHsv | Channel(1)
T[][] -> T[][] filter RgbToHsv<T>(int turn = hsv_usual_turn_<T>()) {
  init { hsv_check_<T>(turn); }

  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      float3 rgb = colour_triple_(src[y][x]);
      if (white<T> == 255)
        dst[y][x] = colour_with_triple_(src[y][x], hsv_of_bytes_((int3)rgb, turn));
      else
        dst[y][x] = colour_with_triple_(src[y][x], hsv_of_<T>(rgb, turn));
    }
    push(dst);
  }
}

// Turns hue, saturation and value into RGB. Alpha stays as it is.
// The ranges are those of RgbToHsv, and a hue outside 0 to `turn` wraps around.
// Example: RgbToHsv | HsvToRgb(90)
T[][] -> T[][] filter HsvToRgb<T>(int turn = hsv_usual_turn_<T>()) {
  init { hsv_check_<T>(turn); }

  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) {
      float3 hsv = colour_triple_(src[y][x]);
      float turns = hsv.x / turn, chroma = hsv.z * hsv.y * (1.0 / white<T>);
      float sixths = 6 * (turns - floor(turns));
      // A primary is full within a sixth of a turn of its own hue, and absent beyond two.
      float3 away = abs(sixths - float3(0, 2, 4));
      float3 absence = clamp(min(away, 6 - away) - 1, 0, 1);
      dst[y][x] = colour_with_triple_(src[y][x], hsv.z - chroma * absence);
    }
    push(dst);
  }
}
