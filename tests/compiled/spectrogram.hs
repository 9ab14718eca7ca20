// A signal becomes images, and the images become a signal again.
// input: float signal
// output: raw

float -> float[][] filter Correlate(int rows, int columns) {
  work peek rows + columns pop rows push 1 {
    float[rows][columns] image;
    forall (y, x : image) image[y][x] = peek(y) * peek(y + x + 1);
    push(image);
    for (int k = 0; k < rows; k++) pop();
  }
}

float[][] -> float filter ColumnMeans(int columns) {
  work pop 1 push columns {
    auto image = mirrored(pop());
    float[image.width] mean;
    forall (x : mean) {
      for (int y = 0; y < image.height; y++) mean[x] += image[y][x] - image[y - 1][x + 1] / 2;
      mean[x] /= image.height;
    }
    for (int x = 0; x < columns; x++) push(mean[x]);
  }
}

float -> float pipeline Autocorrelation {
  add Correlate(41, 19);
  add ColumnMeans(19);
}
