// Cosine transforms of each block of `size` samples into `size` others.

// The orthonormal discrete cosine transform of type II.
float -> float pipeline Dct(int size) {
  assert(size >= 1, "size must be at least 1");
  if (size <= 64) {
    add CosineMatrix_(size, false);
  } else {
    // With the even samples first and the odd ones backwards, it is a turned Fourier transform.
    add float -> float filter {
      work pop size push size {
        for (int n = 0; n < (size + 1) / 2; n++) push(peek(2 * n));
        for (int n = 0; n < size / 2; n++) push(peek(size / 2 * 2 - 1 - 2 * n));
        for (int n = 0; n < size; n++) pop();
      }
    }
    add Fft(size);
    add QuarterShift_(size);
    add RealPart;
  }
}

// Undoes Dct: the orthonormal transform of type III.
float -> float pipeline InverseDct(int size) {
  assert(size >= 1, "size must be at least 1");
  if (size <= 64) {
    add CosineMatrix_(size, true);
  } else {
    // The transposes of Dct's steps, in the opposite order.
    add QuarterShift_(size);
    add Fft(size);
    add complex -> float filter {
      work pop size push size {
        for (int n = 0; n < size / 2; n++) {
          push(peek(n).real);
          push(peek(size - 1 - n).real);
        }
        if (size % 2 == 1) push(peek(size / 2).real);
        for (int n = 0; n < size; n++) pop();
      }
    }
  }
}

// Multiplies by the matrix of the DCT, or by its transpose, which is its inverse.
float -> float filter CosineMatrix_(int size, boolean is_transposed) {
  float[size][size] matrix;

  init {
    for (int k = 0; k < size; k++)
      for (int n = 0; n < size; n++) {
        double angle = radians_((double)(k * (2 * n + 1)) / (4 * size));
        matrix[is_transposed ? n : k][is_transposed ? k : n] =
            (float)cos(angle) * cosine_scale_(k, size);
      }
  }

  work pop size push size {
    for (int row = 0; row < size; row++) {
      float sum;
      for (int n = 0; n < size; n++) sum += matrix[row][n] * peek(n);
      push(sum);
    }
    for (int n = 0; n < size; n++) pop();
  }
}

// Scales each bin, and turns it as a delay of a quarter of a sample would.
T -> complex filter QuarterShift_<T>(int size) {
  complex[size] weight;

  init {
    for (int k = 0; k < size; k++) weight[k] = cosine_scale_(k, size) * root_(k, 4 * (long)size);
  }

  work pop size push size {
    for (int k = 0; k < size; k++) push(weight[k] * pop());
  }
}

float cosine_scale_(int k, int size) { return sqrt((k == 0 ? 1.0 : 2.0) / size); }
