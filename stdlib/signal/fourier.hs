// Fourier transforms of each block of `size` samples into `size` others.

// The discrete Fourier transform, X[k] = sum of x[n] exp(-2 pi i k n / size).
T -> complex pipeline Fft<T>(int size) {
  assert(size >= 1, "size must be at least 1");
  add ToComplex;
  int rest = size;
  while (rest > 1 && next_radix_(rest) <= 31) rest /= next_radix_(rest);
  if (rest == 1) add CooleyTukey_(size);
  else add Bluestein_(size);
}

// Undoes Fft: x[n] = sum of X[k] exp(2 pi i k n / size) / size.
complex -> complex pipeline InverseFft(int size) {
  assert(size >= 1, "size must be at least 1");
  add Conjugate;
  add Fft(size);
  add Conjugate;
  add Gain(1.0 / size);
}

// The short-time Fourier transform: all `size` bins of each windowed frame, `hop` samples apart.
T -> complex pipeline Stft<T>(int size, int hop, int window = HANN) {
  assert(size >= 2, "size must be at least 2");
  assert(hop >= 1, "hop must be at least 1");
  assert(is_window_(window), "window must be the name of one, such as HANN");
  add Frames(size, hop);
  add Window(size, window);
  add Fft(size);
}

complex -> complex pipeline CooleyTukey_(int size) {
  for (int length = 1; length < size; length *= next_radix_(size / length))
    add FourierPass_(size, length, next_radix_(size / length));
  add DigitReversal_(size);
}

// One pass of Cooley and Tukey's method. The block holds transforms of `length` bins, each in
// digit-reversed order, and every `radix` of them are joined into one.
complex -> complex filter FourierPass_(int size, int length, int radix) {
  complex[length][radix] twiddle;
  complex[radix] root;

  init {
    for (int k = 0; k < length; k++) {
      int place = place_of_bin_(k, length, size);
      for (int p = 0; p < radix; p++) twiddle[place][p] = root_(k * p, length * radix);
    }
    for (int p = 0; p < radix; p++) root[p] = root_(p, radix);
  }

  work pop size push size {
    for (int group = 0; group < size / (length * radix); group++)
      for (int k = 0; k < length; k++) {
        complex[radix] x;
        for (int p = 0; p < radix; p++) {
          x[p] = peek(p * (size / radix) + group * length + k);
          if (p > 0 && length > 1) x[p] = times_(twiddle[k][p], x[p]);
        }
        if (radix == 8) butterfly8_(x);
        else if (radix == 4) butterfly4_(x, 0, 1);
        else if (radix == 2) butterfly2_(x, 0, 1);
        else butterfly_(x, root);
        for (int p = 0; p < radix; p++) push(x[p]);
      }
    for (int n = 0; n < size; n++) pop();
  }
}

// Puts the bins of the last pass in order.
complex -> complex filter DigitReversal_(int size) {
  int[size] place;

  init {
    for (int k = 0; k < size; k++) place[k] = place_of_bin_(k, size, size);
  }

  work pop size push size {
    for (int k = 0; k < size; k++) push(peek(place[k]));
    for (int n = 0; n < size; n++) pop();
  }
}

// The radix of the next pass, when `count` transforms are left to join.
int next_radix_(int count) {
  if (count % 8 == 0 && count % 32 != 16) return 8;
  if (count % 4 == 0) return 4;
  for (int factor = 2; factor <= count / factor; factor++)
    if (count % factor == 0) return factor;
  return count;
}

// Where bin k lies, once the passes of a transform of `size` have reached `length` bins.
int place_of_bin_(int k, int length, int size) {
  int place = 0, done = 1;
  while (done < length) {
    int radix = next_radix_(size / done);
    place = place * radix + k / done % radix;
    done *= radix;
  }
  return place;
}

// exp(-2 pi i k / n)
complex root_(long k, long n) {
  double angle = -radians_((double)k / n);
  return complex((float)cos(angle), (float)sin(angle));
}

// a * b, with fused multiplications.
complex times_(complex a, complex b) {
  return complex(a.real * b.real - (a.imag * b.imag), a.real * b.imag + (a.imag * b.real));
}

complex times_minus_i_(complex z) { return complex(z.imag, -z.real); }

// The butterflies are small transforms in place.
void butterfly2_(complex[] x, int a, int b) {
  complex difference = x[a] - x[b];
  x[a] += x[b];
  x[b] = difference;
}

void butterfly4_(complex[] x, int first, int step) {
  complex a = x[first], b = x[first + step], c = x[first + 2 * step], d = x[first + 3 * step];
  x[first] = (a + c) + (b + d);
  x[first + step] = (a - c) + times_minus_i_(b - d);
  x[first + 2 * step] = (a + c) - (b + d);
  x[first + 3 * step] = (a - c) - times_minus_i_(b - d);
}

void butterfly8_(complex[] x) {
  butterfly4_(x, 0, 2);
  butterfly4_(x, 1, 2);
  complex[4] even = {x[0], x[2], x[4], x[6]};
  complex[4] odd = {x[1], 0.70710678 * (x[3] + times_minus_i_(x[3])), times_minus_i_(x[5]),
                    0.70710678 * (times_minus_i_(x[7]) - x[7])};
  for (int k = 0; k < 4; k++) {
    x[k] = even[k] + odd[k];
    x[k + 4] = even[k] - odd[k];
  }
}

void butterfly_(complex[] x, complex[] root) {
  complex[x.length] sum;
  for (int k = 0; k < x.length; k++)
    for (int n = 0; n < x.length; n++) sum[k] += times_(root[k * n % x.length], x[n]);
  for (int k = 0; k < x.length; k++) x[k] = sum[k];
}
