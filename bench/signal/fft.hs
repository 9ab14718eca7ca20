// The library's transform of each block of 1024 samples.

import signal;

complex -> complex pipeline Transforms(int size = 1024) {
  add Fft(size);
}
