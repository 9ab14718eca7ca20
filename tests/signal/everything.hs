// Each kind of filter in the library, side by side, on complex and on stereo samples.

import signal;

complex -> complex pipeline Stereo {
  add complex -> float2 filter {
    work pop 1 push 1 {
      complex z = pop();
      push(float2(z.real, z.imag));
    }
  }
  add Delay(3);
  add HighPass(0.1, 1, taps = 9);
  add Decimate(2, lobes = 2);
  add Peaking(0.2, 6, 1);
  add DcBlocker(1, 0.01);
  add Interpolate(2, lobes = 2);
  add Window(4);
  add Agc(1, release = 50);
  add float2 -> complex filter {
    work pop 1 push 1 {
      float2 pair = pop();
      push(complex(pair.x, pair.y));
    }
  }
}

complex -> complex splitjoin Everything(float cutoff = 0.1) {
  split duplicate;
  add pipeline {
    add Mixer(0.123, 1);
    add LowPass(cutoff, 1, taps = 21, decimation = 3);
    add Resample(3, 2, lobes = 3);
    add Upsample(2);
  }
  add pipeline {
    add FmDemodulator(1, 0.3);
    add Deemphasis(1, 4);
    add Dct(8);
    add Decibels;
    add ToComplex;
  }
  add pipeline {
    add Stft(128, 64);
    add Slice(128, 3, 64);
    add InverseFft(12);
  }
  add Stereo;
  join roundrobin;
}
