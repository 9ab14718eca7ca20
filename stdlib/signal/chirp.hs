// Bluestein's Fourier transform, for sizes with a large prime factor. As 2 k n is
// k^2 + n^2 - (k - n)^2, a transform is a convolution with a chirp, and transforms of a power of
// two can compute that.

complex -> complex pipeline Bluestein_(int size) {
  int padded = 1;
  while (padded < 2 * size - 1) padded *= 2;
  add Chirp_(size, size, padded);
  add Fft(padded);
  add ChirpSpectrum_(size, padded);
  add InverseFft(padded);
  add Chirp_(size, padded, size);
}

// Multiplies the first `size` samples of each block by the chirp, and fills up with zeros.
complex -> complex filter Chirp_(int size, int taken, int given) {
  complex[size] weight;

  init {
    for (int n = 0; n < size; n++) weight[n] = chirp_(n, size);
  }

  work pop taken push given {
    for (int n = 0; n < size; n++) push(times_(weight[n], pop()));
    for (int n = size; n < taken; n++) pop();
    for (int n = size; n < given; n++) push(0);
  }
}

// Multiplies each block by the spectrum of the opposite chirp.
complex -> complex filter ChirpSpectrum_(int size, int padded) {
  complex[padded] spectrum;

  init {
    for (int n = 0; n < size; n++) {
      spectrum[n] = conjugate_(chirp_(n, size));
      spectrum[(padded - n) % padded] = spectrum[n];
    }
    transform_table_(spectrum);
  }

  work pop padded push padded {
    for (int k = 0; k < padded; k++) push(times_(spectrum[k], pop()));
  }
}

// exp(-pi i n^2 / size)
complex chirp_(long n, long size) { return root_(n * n % (2 * size), 2 * size); }

// Transforms an array whose length is a power of two, by Stockham's method.
void transform_table_(complex[] x) {
  int half = x.length / 2;
  complex[half] root;
  for (int k = 0; k < half; k++) root[k] = root_(k, x.length);
  for (int length = 1; length <= half; length *= 2) {
    auto old = x;
    for (int n = 0; n < half; n++) {
      int k = n % length;
      complex odd = root[k * (half / length)] * old[n + half];
      x[2 * n - k] = old[n] + odd;
      x[2 * n - k + length] = old[n] - odd;
    }
  }
}
