// Prints image_filters.expected.
import image;

void -> void pipeline Main {
  add void -> uchar3[][] filter {
    work push 1 {
      uchar3[8][8] picture;
      forall (y, x : picture) picture[y][x] = uchar3((uchar)(30 * x), (uchar)(4 * y * y), 77);
      push(picture);
    }
  }
  add Gray;
  add Gaussian(sigma = 1.2);
  add Resize(6, 4, method = BILINEAR);
  add Flip(HORIZONTAL);
  add Pad(1, border = CLAMPED);
  add Median;
  add Invert;
  add uchar[][] -> void filter {
    work pop 1 {
      auto picture = pop();
      for (int y = 1; y < 3; y++)
        for (int x = 0; x < picture.width; x++) println(picture[y][x]);
    }
  }
}
