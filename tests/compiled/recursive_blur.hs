// A first-order recursive filter, forwards and backwards along rows and then columns, in place.
// input: float image
// output: pfm

float[][] -> float[][] filter RecursiveBlur(float keep = 0.7) {
  work pop 1 push 1 {
    auto image = pop();
    forall (y : image.height) {
      for (int x = 1; x < image.width; x++) image[y][x] += keep * (image[y][x - 1] - image[y][x]);
      for (int x = image.width - 2; x >= 0; x--)
        image[y][x] += keep * (image[y][x + 1] - image[y][x]);
    }
    forall (x : image.width) {
      float state = image[0][x];
      for (int y = 0; y < image.height; y++) {
        state = keep * state + (1 - keep) * image[y][x];
        image[y][x] = state;
      }
      for (int y = image.height - 1; y >= 0; y--) {
        state = keep * state + (1 - keep) * image[y][x];
        image[y][x] = state;
      }
    }
    push(image);
  }
}
