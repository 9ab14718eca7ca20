// arguments: -i 1
// The expected values are from Python's cmath.
void show(complex z) {
  println(rint(z.real * 1000) / 1000 + 0 + " " + (rint(z.imag * 1000) / 1000 + 0));
}

complex doubled(complex z) {
  z *= 2;
  return z;
}

complex power(complex z, int n) { return n == 0 ? 1 : z * power(z, n - 1); }

void -> complex filter Source(complex first, int k) {
  complex z = first;
  complex bump() {
    z += 1;
    return z;
  }
  work push 12 {
    push(z + bump());
    z -= 1;
    push(doubled(z) - z);
    push(doubled(first));
    complex w = z;
    w = w * w;
    push(w);
    w /= z;
    w *= w;
    push(w);
    push(k > 0 ? -z : k);
    push(2 * z / 4 + 1 / z);
    push((z * 1e30) / (complex(k, 2) * 1e30));
    push(power(1i, 3 * k));
    push(complex(z == first && z != 3, abs(z)));
    complex[40] turns;
    forall (n : turns) {
      turns[n] = n;
      turns[n] *= z;
      turns[n] += 1i;
    }
    complex sum;
    forall (n : turns) sum += turns[n] * k;
    push(sum);
    push(arg(z) + csqrt(-4 * k));
  }
}

complex -> complex filter Functions {
  work pop 12 push 17 {
    complex z = peek(1) / -4;
    for (int n = 0; n < 12; n++) push(pop());
    complex[5] values = {exp(z), log(z), sin(z), cos(z), sqrt(z)};
    for (int n = 0; n < 5; n++) push(values[n]);
  }
}

void -> void pipeline Main(int k = 1) {
  add Source(3 + 4i, k);
  add Functions;
  add complex -> void filter { work pop 1 { show(pop()); } }
}
