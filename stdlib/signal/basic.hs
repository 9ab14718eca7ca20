// Delay and padding, and the parts of a complex sample.

// Puts `samples` zeros in front of the signal.
T -> T filter Delay<T>(int samples) {
  init { assert(samples >= 0, "samples must not be negative"); }

  prework push max(samples, 0) {
    T zero;
    for (int n = 0; n < samples; n++) push(zero);
  }

  work pop 1 push 1 { push(pop()); }
}

// Puts `samples` zeros after the signal's end, which flushes the filters that follow.
T -> T filter PadEnd<T>(int samples) {
  init { assert(samples >= 0, "samples must not be negative"); }

  work pop 1 push 1 { push(pop()); }

  finish push max(samples, 0) {
    T zero;
    for (int n = 0; n < samples; n++) push(zero);
  }
}

// Gives each real sample an imaginary part of zero.
T -> complex filter ToComplex<T> {
  work pop 1 push 1 { push(pop()); }
}

// The real part of each sample.
complex -> float filter RealPart {
  work pop 1 push 1 { push(pop().real); }
}

// The imaginary part of each sample.
complex -> float filter ImaginaryPart {
  work pop 1 push 1 { push(pop().imag); }
}

// Negates the imaginary part of each sample, which mirrors the spectrum.
complex -> complex filter Conjugate {
  work pop 1 push 1 { push(conjugate_(pop())); }
}

// The absolute value of each sample.
T -> float filter Magnitude<T> {
  work pop 1 push 1 { push(abs(pop())); }
}

// The square of each sample's absolute value.
T -> float filter Power<T> {
  work pop 1 push 1 {
    complex z = pop();
    push(z.real * z.real + (z.imag * z.imag));
  }
}

// The angle of each sample, from -pi to pi.
complex -> float filter Phase {
  work pop 1 push 1 { push(arg(pop())); }
}

complex conjugate_(complex z) { return complex(z.real, -z.imag); }

boolean is_in_band_(float frequency, float rate) { return frequency > 0 && frequency < rate / 2; }

// `pi` alone is a float.
double radians_(double turns) { return turns * 6.283185307179586; }
