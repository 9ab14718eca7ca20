// arguments: -i 1
// A real times a complex fuses with a sum, part by part. With e = 2^-12, (1 + e)^2 is
// 1 + 2e + e^2, whose last term survives only if the product is not rounded.
void->void filter Main {
  complex z;

  float changing(float x) {
    z = 0;
    return x;
  }
  void show(complex value) { println(value.real * 16777216 + " " + value.imag * 16777216); }

  work {
    float e = 1.0 / 4096;
    float x = 1 + e;
    complex w = complex(x, -x);
    z = complex(1 + 2 * e, -1 - 2 * e);
    show(x * w - z);
    show(w * x - z);
    show(z - x * w);
    show(-z + w * x);
    show((x * w) - z);
    show(z - changing(x) * w);
    z = -complex(1 + 2 * e, -1 - 2 * e);
    z += x * w;
    show(z);
  }
}
